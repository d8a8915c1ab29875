#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <pugixml.hpp>

#include "reports/json_document.h"
#include "reports/mutation/report.h"

namespace assay::reports {
namespace {

using mutants::Evidence;
using mutants::Outcome;
using testing::HasSubstr;
using testing::Not;

MutationReport SmallReport(const std::string& program = "a.s") {
  return {.shard = {2, 3, "hash"},
          .min_score = 25,
          .faults = {{"fault", "REX", "It is wrong.", "Look."}},
          .mutants = {{"fault/a/64", "sse", Outcome::kKilled, Evidence::kBudget, program, true},
                      {"fault/b/64",
                       "sse",
                       Outcome::kSurvived,
                       Evidence::kStructure,
                       program,
                       true,
                       true,
                       {"90", "nop"},
                       {"91", "xchg ecx, eax"}},
                      {"fault/c/64", "x87", Outcome::kUncovered},
                      {"fault/d/64", "x87", Outcome::kUncovered, Evidence::kBuild, program},
                      {"fault/e/64", "x87", Outcome::kEquivalent}},
          .controls = {{"control/all/64", "all forms", Outcome::kSurvived}},
          .programs = {program},
          .left_out = {program + " needs a tool"}};
}

TEST(MutationJson, HasTheDocumentedMembers) {
  const Json json = Json::parse(MutationJson(SmallReport()));
  const Json expected = {{"total", 5},           {"killed", 1},       {"survived", 1},
                         {"uncovered", 2},       {"equivalent", 1},   {"score", 25},
                         {"combined_score", 50}, {"silent_score", 50}};
  for (const auto& [name, value] : expected.items()) EXPECT_EQ(json["summary"].at(name), value);
  EXPECT_EQ(json["mutants"][1]["id"], "fault/b/64");
  EXPECT_EQ(json["mutants"][1]["outcome"], "survived");
}

TEST(MutationJson, ReadsBackWhatItWrote) {
  MutationReport report = SmallReport();
  report.inconclusive = {"b.s"};
  report.failing = {"c.s"};
  const MutationReport read = ReadMutationJson(MutationJson(report)).value();
  EXPECT_TRUE(read.mutants == report.mutants);
  EXPECT_EQ(MutationJson(read), MutationJson(report));
}

TEST(MutationJson, RefusesDamage) {
  std::string text = MutationJson(SmallReport());
  EXPECT_FALSE(ReadMutationJson(text.substr(0, text.size() / 2)));
  text.replace(text.rfind("equivalent"), 4, "ambi");
  EXPECT_THAT(ReadMutationJson(text).error(), HasSubstr("ambivalent"));
}

TEST(MutationGate, FailsBelowTheMinimumOrOnAKilledControl) {
  MutationReport report = SmallReport();
  EXPECT_EQ(ExitCode(report), 0);
  report.min_score = 25.01;
  EXPECT_EQ(ExitCode(report), 1);
  report.min_score.reset();
  report.controls[0].outcome = Outcome::kKilled;
  EXPECT_EQ(ExitCode(report), 1);
}

TEST(Percent, NeverRoundsUp) {
  EXPECT_EQ(Percent(97.999), "97.99%");
  EXPECT_EQ(Percent(98.3), "98.30%");
}

TEST(MutationJunit, FailsWhatEscapedAndSkipsTheEquivalent) {
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(MutationJunit(SmallReport()).c_str()));
  EXPECT_EQ(document.select_nodes("//testsuite[@name='gate']//failure").size(), 0);
  EXPECT_EQ(document.select_nodes("//testsuite[@name='fault']//failure").size(), 3);
  EXPECT_EQ(document.select_nodes("//testcase[@name='fault/e/64']/skipped").size(), 1);
}

TEST(MutationReports, KeepAHostileNameAsText) {
  MutationReport report = SmallReport("<b>\x1b[2J\xff\nscore 100%");
  report.controls[0] = {"control/all/64", "", Outcome::kKilled, Evidence::kOutput,
                        report.programs[0]};
  for (const auto render :
       {MutationText, MutationJson, MutationJunit, MutationHtml, MutationStryker}) {
    const std::string text = render(report);
    EXPECT_EQ(text.find_first_of("\x1b\xff"), text.npos) << text;
    EXPECT_THAT(text, Not(HasSubstr("\nscore 100%")));
  }
  EXPECT_THAT(MutationHtml(report), Not(HasSubstr("<b>")));
  EXPECT_THAT(MutationJunit(report), Not(HasSubstr("<b>")));
}

}  // namespace
}  // namespace assay::reports
