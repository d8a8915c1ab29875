// Every fault, at every place where it applies. Nothing here depends on a corpus.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mutants/fault.h"
#include "mutants/samples.h"

namespace assay::mutants {

// The faults of one part of an instruction or of a build.
struct Place {
  std::string_view name;
  std::span<const Fault> faults;
};

std::vector<Place> Places();

// The mutants whose ids match any of the patterns; all if there is none. A pattern is a shell glob
// for a whole id or, if it has no wildcard, any part of one. The order is always the same.
std::vector<Mutant> Catalogue(std::span<const std::string> patterns = {});

// The same, one at a time, each with a sampler that has just made its samples.
using Visitor = std::function<void(const Mutant&, Sampler&)>;
void VisitCatalogue(std::span<const std::string> patterns, const Visitor& visit);

// The harmless mutants, which no program may kill.
std::vector<Mutant> Controls();

// A mutant or a control.
std::optional<Mutant> FindMutant(const std::string& id);

}  // namespace assay::mutants
