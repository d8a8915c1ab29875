#include "harness/diagnosis/expressions.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace assay {
namespace {

using testing::ElementsAre;

// With the label `a` at 1000, `b` at 1040 and the statement at 2000.
std::vector<int64_t> ValuesOf(std::string_view operands, bool intel) {
  const auto meaning = [](std::string_view name, size_t) {
    const uint64_t address = name == "a" ? 1000 : name == "b" ? 1040 : name == "." ? 2000 : 0;
    return oracle::Formula({oracle::Term::Kind::kPlace, address});
  };
  std::vector<int64_t> values;
  for (const oracle::Formula& formula : ParseOperands(operands, intel, meaning)) {
    values.push_back(formula.Evaluate([](size_t place) { return place; }).value_or(-99));
  }
  return values;
}

TEST(Expressions, RankOperatorsAsGnuAsDoes) {
  EXPECT_THAT(
      ValuesOf("b-a+1, (b-a)/4, b-a&8, 1+2<<3, -a, ~0, a<b, 0x10+010+0b10, ','+'\\n'", false),
      ElementsAre(41, 10, 1032, 17, -1000, -1, -1, 26, 54));
}

TEST(Expressions, TakeTheDisplacementOrImmediateOfAnOperand) {
  EXPECT_THAT(ValuesOf("$a+4, -8+b(%rbx,%rcx,4), *a(,%rax,8), %fs:a, b@PLT, %xmm0{%k1}", false),
              ElementsAre(1004, 1032, 1000, 1000, 1040, 0));
  EXPECT_THAT(
      ValuesOf("dword ptr [rbx + 4*rcx + a - 1], offset flat:b, a[rip+2], $ - a, 1 shl 4", true),
      ElementsAre(999, 1040, 1002, 1000, 16));
}

TEST(Expressions, GiveNothingForADivisionByZeroOrEndlessNesting) {
  EXPECT_THAT(ValuesOf("a/(b-b)", false), ElementsAre(-99));
  EXPECT_THAT(ValuesOf(std::string(100'000, '(') + "a", false), ElementsAre(-99));
}

}  // namespace
}  // namespace assay
