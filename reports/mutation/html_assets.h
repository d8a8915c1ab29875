// The style and the script of the mutation page.
#pragma once

#include <string_view>

namespace assay::reports {

// A heat map cell's --miss runs from 0, all killed, to 100.
inline constexpr std::string_view kMutationStyle = R"css(
.heat th, .heat td { padding: 1px .4rem; font-size: .8rem; white-space: nowrap; }
.heat th { font-weight: 400; }
.heat thead th:nth-child(n+3), .heat td { text-align: center; }
.heat td { padding: 0; min-width: 2.6rem; }
.heat button { width: 100%; padding: 1px .4rem; border: 0; border-radius: 0;
               background: color-mix(in srgb, var(--bad) calc(14% + var(--miss) * .4%), var(--card)); }
.heat button.full { background: color-mix(in srgb, var(--good) 16%, var(--card)); }
.bars td:first-child { overflow-wrap: anywhere; }
.bars :is(th, td):nth-child(2) { text-align: right; width: 4.5rem; }
.bars td:nth-child(3) { width: 22%; }
.bar { height: .7rem; margin-top: .35rem; border-radius: 2px; background: var(--accent); }
#filters { display: flex; flex-wrap: wrap; gap: .5rem; }
#query { flex: 1 1 14rem; min-width: 0; }
.survivors td { width: 25%; min-width: 11rem; overflow-wrap: anywhere; }
.survivors td > * { display: block; }
)css";

// Only the rows on show become elements, so that the page stays quick however many escaped.
inline constexpr std::string_view kMutationScript = R"js(
const byId = id => document.getElementById(id);
const {advice, escaped} = JSON.parse(byId('data').textContent);
const all = escaped.map(([id, family, outcome, fate, goodBytes, good, badBytes, bad]) => ({
  id, family, outcome, fate, goodBytes, good, badBytes, bad,
  words: [id, fate, goodBytes, good, badBytes, bad].join(' ').toLowerCase(),
}));
const rows = document.querySelector('.survivors tbody');
const pageSize = 100;
let matches = [];

function addCell(row, code, remark) {
  const cell = row.insertCell();
  cell.append(Object.assign(document.createElement('code'), {textContent: code}),
              Object.assign(document.createElement('span'), {textContent: remark, className: 'faint'}));
}

function showMore() {
  for (const mutant of matches.slice(rows.rows.length, rows.rows.length + pageSize)) {
    const row = rows.insertRow();
    addCell(row, mutant.id, mutant.fate);
    addCell(row, mutant.goodBytes, mutant.good);
    addCell(row, mutant.badBytes, mutant.bad);
    row.insertCell().textContent = advice[mutant.id.split('/')[0]];
  }
  byId('count').textContent = `${rows.rows.length} of ${matches.length} shown`;
  byId('more').hidden = rows.rows.length === matches.length;
}

function search() {
  const words = byId('query').value.toLowerCase().split(/\s+/);
  const fits = (menu, value) => ['', value].includes(byId(menu).value);
  const has = (mutant, word) =>
      word.endsWith('/') ? mutant.id.startsWith(word) : mutant.words.includes(word);
  matches = all.filter(mutant => words.every(word => has(mutant, word)) &&
                                 fits('family', mutant.family) && fits('outcome', mutant.outcome));
  rows.replaceChildren();
  showMore();
}

document.querySelector('.heat').addEventListener('click', ({target: {dataset}}) => {
  if (!dataset.fault) return;
  byId('query').value = dataset.fault + '/';
  byId('family').value = dataset.family;
  byId('outcome').value = '';
  search();
  byId('filters').scrollIntoView();
});
byId('filters').addEventListener('input', search);
byId('more').addEventListener('click', showMore);
search();
)js";

}  // namespace assay::reports
