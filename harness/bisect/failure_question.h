// "Does this commit's toolchain show the failure?"
#pragma once

#include "harness/bisect/bisection.h"
#include "harness/pipeline/selection.h"
#include "reports/record.h"

namespace assay {

class FailureQuestion : public Question {
 public:
  // Only failures whose signature holds `signature` count.
  FailureQuestion(Pipeline& pipeline, std::string signature, Console& console)
      : pipeline_(pipeline), signature_(std::move(signature)), console_(console) {}

  // Checks every case.
  Result<Mark> AtBadEnd() override;

  // Of the cases that failed there, picks the cheapest that agrees here.
  Result<Mark> AtGoodEnd() override;

  // Checks that one case.
  Result<Mark> Ask() override;

  std::string Evidence() const override;

 private:
  struct Failing {
    corpus::Case subject;
    reports::Record record;
  };

  std::optional<Mark> SkipIfToolIsMissing() const;
  Result<reports::Record> Check(const Failing& failing);

  Pipeline& pipeline_;
  std::string signature_;
  Console& console_;
  Selection selection_;
  std::vector<Failing> failing_;  // The first is the one to follow.
};

}  // namespace assay
