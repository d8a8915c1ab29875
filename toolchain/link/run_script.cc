#include "toolchain/link/run_script.h"

#include <algorithm>
#include <bit>

#include "toolchain/link/address.h"

namespace smith::link {
namespace {

class ScriptRunner {
 public:
  ScriptRunner(Program& program, Pass& pass) : program_(program), pass_(pass), dot_(pass.dot) {}

  void Run() {
    dot_ = placing_dot_ = next_free_ = program_.options.base.value_or(0);
    for (const auto [assignment, section] : program_.steps) {
      if (section != nullptr) {
        Place(*section);
      } else {
        AssignOutside(*assignment);
      }
    }
  }

 private:
  uint64_t Address(NodeId expression) {
    return Evaluate(program_, pass_, expression).value_or(ScriptValue()).address();
  }

  uint64_t AddressAt(uint64_t dot, NodeId expression) {
    std::swap(dot_, dot);
    const uint64_t value = Address(expression);
    dot_ = dot;
    return value;
  }

  // ld works out a section's attributes with the location counter at 0.
  uint64_t Attribute(NodeId expression) { return AddressAt(0, expression); }

  uint64_t Alignment(NodeId expression) {
    const uint64_t alignment = Attribute(expression);
    if ((alignment & (alignment - 1)) == 0) return std::max<uint64_t>(alignment, 1);
    pass_.errors.emplace_back(program_.script.nodes[expression].location,
                              "a section's alignment must be a power of two");
    return 1;
  }

  void AssignOutside(const Assignment& assignment) {
    const bool in_step = placing_dot_ == dot_;
    Assign(assignment);
    if (in_step) {
      placing_dot_ = dot_;
    } else if (assignment.name == ".") {
      placing_dot_ = AddressAt(placing_dot_, assignment.value);
    }
    next_free_ = placing_dot_;
  }

  // False if it defines no symbol.
  bool Assign(const Assignment& assignment) {
    if (assignment.provide) {
      const Global* global = program_.FindGlobal(assignment.name);
      if (global == nullptr || !global->used || global->symbol.section != kUndefined ||
          global->assigned_in_pass == pass_.number) {
        return false;
      }
    }
    std::optional<ScriptValue> value = Evaluate(program_, pass_, assignment.value);
    if (!value || assignment.name.empty()) return false;
    // Within a section, a number is an offset.
    if (std::exchange(value->is_number, false)) value->section = pass_.section;
    if (assignment.name == ".") {
      MoveDot(value->address(), assignment.location);
      return false;
    }
    Global& global = program_.globals[program_.GlobalId(assignment.name)];
    global.assigned = value;
    global.assigned_at = assignment.location;
    global.assigned_in_pass = pass_.number;
    if (assignment.hidden) global.symbol.visibility = STV_HIDDEN;
    return true;
  }

  void MoveDot(uint64_t address, Location location) {
    if (pass_.section != nullptr && address < dot_) {
      pass_.errors.emplace_back(
          location, Join({"cannot move the location counter back from ", Hex(dot_), " to ",
                          Hex(address), " within ", Quote(pass_.section->rule.name)}));
    } else {
      dot_ = address;
    }
  }

  // Within a section. Returns where the location counter was.
  uint64_t Advance(uint64_t size) {
    if (dot_ + size < dot_) {
      pass_.errors.emplace_back(
          pass_.section->location(),
          Quote(pass_.section->rule.name) + " does not fit in the address space");
    }
    return std::exchange(dot_, dot_ + size);
  }

  void Place(OutputSection& section) {
    const OutputRule& rule = section.rule;
    if (rule.name == kDiscard) return;
    const uint64_t old_dot = dot_;
    const uint64_t input_alignment =
        rule.input_alignment == kNoNode ? 0 : Alignment(rule.input_alignment);
    const uint64_t start_alignment = Start(section, input_alignment);

    pass_.section = &section;
    const bool defines_symbols = RunCommands(section, input_alignment);
    pass_.section = nullptr;
    section.size = dot_ - section.address;

    SetLoadAddress(section, start_alignment);
    section.kept |= section.size != 0;
    if (!section.kept && !defines_symbols) {
      dot_ = old_dot;
      return;
    }
    placing_dot_ = dot_;
    if (section.allocated()) next_free_ = dot_;
  }

  // Returns what the start was aligned to: an address in the script overrides the pieces' needs.
  uint64_t Start(OutputSection& section, uint64_t input_alignment) {
    const OutputRule& rule = section.rule;
    const uint64_t stated = rule.alignment == kNoNode ? 1 : Alignment(rule.alignment);
    section.alignment = stated;
    for (const Piece* piece : section.pieces) {
      section.alignment = std::max({section.alignment, piece->section->alignment, input_alignment});
    }
    const uint64_t alignment = rule.address == kNoNode ? section.alignment : stated;
    if (rule.address != kNoNode) placing_dot_ = AddressAt(placing_dot_, rule.address);
    dot_ = AlignUp(rule.address == kNoNode ? next_free_ : placing_dot_, alignment);
    if (program_.binary && rule.name == ".text") dot_ = program_.options.base.value_or(dot_);
    section.address = dot_;
    return alignment;
  }

  bool RunCommands(OutputSection& section, uint64_t input_alignment) {
    section.fillings.clear();
    Filling gap;
    const auto fill_from = [&](uint64_t start, Filling filling) {
      filling.offset = start - section.address;
      filling.size = dot_ - start;
      const bool zeros = filling.width == 0 && (section.flags & SHF_EXECINSTR) == 0;
      if (filling.size != 0 && !zeros) section.fillings.push_back(filling);
    };
    auto piece = section.pieces.begin();
    const auto place_pieces = [&](size_t command) {
      for (; piece != section.pieces.end() && (*piece)->command == command; ++piece) {
        const Section& input = *(*piece)->section;
        const uint64_t alignment = input_alignment != 0 ? input_alignment : input.alignment;
        fill_from(Advance(AlignUp(dot_, alignment) - dot_), gap);
        (*piece)->address = dot_;
        Advance(input.size());
      }
    };

    bool defines_symbols = false;
    const std::vector<Command>& commands = section.rule.commands;
    for (size_t i = 0; i < commands.size(); ++i) {
      const uint64_t start = dot_;
      if (const auto* assignment = std::get_if<Assignment>(&commands[i])) {
        defines_symbols |= Assign(*assignment);
        if (dot_ != start) section.flags |= SHF_ALLOC;
        fill_from(start, gap);
      } else if (const auto* datum = std::get_if<Datum>(&commands[i])) {
        const uint64_t value = DatumValue(*datum);
        fill_from(Advance(datum->width), {.value = value, .width = datum->width});
      } else if (const auto* fill = std::get_if<Fill>(&commands[i])) {
        gap.width = fill->width;
        gap.value = std::byteswap(Attribute(fill->value)) >> (64 - 8 * fill->width);
      } else {
        place_pieces(i);
      }
    }
    place_pieces(commands.size());
    return defines_symbols;
  }

  // Evaluated as if it stood outside the section, so that addresses are whole.
  uint64_t DatumValue(const Datum& datum) {
    const OutputSection* section = std::exchange(pass_.section, nullptr);
    const uint64_t value = Address(datum.value);
    pass_.section = section;
    return value;
  }

  // Without AT, a section is loaded as far from its address as the one before it.
  void SetLoadAddress(OutputSection& section, uint64_t alignment) {
    section.load_address = section.address;
    if (section.rule.load_address != kNoNode) {
      section.load_address = Attribute(section.rule.load_address) & program_.address_mask();
    } else if (previous_ != nullptr && section.allocated() &&
               (section.size == 0 || dot_ > previous_->address)) {
      const uint64_t shift = previous_->load_address - previous_->address;
      section.load_address = AlignUp(section.address + shift, alignment) & program_.address_mask();
    }
    const bool sets_pattern = previous_ == nullptr ? section.address != section.load_address
                                                   : section.address >= previous_->address;
    if (section.allocated() && (section.size != 0 || sets_pattern)) previous_ = &section;
  }

  Program& program_;
  Pass& pass_;
  uint64_t& dot_;
  // ld places sections in one pass and gives symbols their values in another. Only in the first
  // does the address of a section that is left out move the location counter.
  uint64_t placing_dot_ = 0;
  uint64_t next_free_ = 0;  // For a section without an address. No unloaded section moves it.
  const OutputSection* previous_ = nullptr;
};

}  // namespace

void RunScript(Program& program, Pass& pass) { ScriptRunner(program, pass).Run(); }

}  // namespace smith::link
