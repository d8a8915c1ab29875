// A fault is one way in which an assembler or linker can be wrong. A mutant is smith with one fault
// in one place.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "mutants/events.h"

namespace assay::mutants {

// A fault is a function of one event, which it leaves alone where it does not apply.
template <typename Event>
using Changer = void (*)(Event&);

// A fault of a Draft may be patched into a finished image. All others need a full rebuild; another
// toolchain's faults need no more than their own events in this list.
using Change =
    std::variant<Changer<const Draft>, Changer<Parsed>, Changer<Literal>, Changer<Precedence>,
                 Changer<Fold>, Changer<Dot>, Changer<Datum>, Changer<Alignment>, Changer<Contest>,
                 Changer<Commons>, Changer<Placement>, Changer<Entry>, Changer<Permissions>,
                 Changer<Resolved>, Changer<Reference>, Changer<TapeOrigin>, Changer<Skip>,
                 Changer<RelocationCode>>;

// Where the mutants of a Draft's fault go, in each mode.
enum class Reach : uint8_t {
  kEachForm,  // One for each form.
  kAllForms,  // One for all forms at once: the fault is in a rule that they share.
  kBoth,
};

struct Fault {
  std::string_view name;
  Change change;
  std::string_view description;
  std::string_view advice;  // The kind of test that would kill it.
  Reach reach = Reach::kEachForm;
};

// The fixups of one width and meaning, as one ELF relocation type has.
struct FixupClass {
  std::string_view name;
  smith::FixupKind kind;

  bool Holds(const smith::FixupKind& other) const;
};

struct Mutant {
  const Fault* fault = nullptr;
  int bits = 0;                        // For a Draft's fault: the mode.
  const x86::Form* form = nullptr;     // Null for all forms.
  const FixupClass* fixups = nullptr;  // For a fixup's fault.
  // The form whose samples show it: its own or, for all forms, the first that it changes.
  const x86::Form* sampled = nullptr;

  bool ChangesInstructions() const { return bits != 0; }

  // "FAULT/FORM/MODE", "FAULT/all/MODE", "FAULT/FIXUP" or "FAULT/all".
  std::string Id() const;

  // An instruction set, "all forms", "source", "link", "pdp8" or "cpm".
  std::string_view Family() const;
};

}  // namespace assay::mutants
