#pragma once

#include "reports/record.h"

namespace assay::reports {

// Each finding, then what was left out.
std::string FindingsText(const CheckReport& report);

// The same, and one summary line.
std::string CheckText(const CheckReport& report);

// What went wrong and where, in indented lines, ending with the command that repeats it.
std::string FailureText(const Record& record);

// The same, under a line with the verdict, the name and the reason.
std::string RecordText(const Record& record);

// "3 cases, smith against gnu: 2 agree, 1 differ, 0 refused, 0 inconclusive".
std::string SummaryLine(const CheckReport& report);

// "a, b, c", cut short with "..." if there are many.
std::string SomeOf(const std::vector<std::string>& names);

// "sort.c (O2-att)", or just the name.
std::string WithVariant(const std::string& name, const std::string& variant);

// "1 case", "2 cases".
std::string Counted(size_t count, std::string_view noun);

}  // namespace assay::reports
