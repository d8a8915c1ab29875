#include "oracle/pc/extensions/host_processor.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace assay::oracle::pc {
namespace {

// What may stand before an opcode.
std::vector<std::string> OpcodeLeads(int bits) {
  std::vector<std::string> leads;
  for (const std::string prefix :
       {"", "\x66", "\xf2", "\xf3", "\x66\xf2", "\x66\xf3", "\xf0\x67"}) {
    for (const char* escape : {"", "\x0f", "\x0f\x38", "\x0f\x3a"}) {
      leads.push_back(prefix + escape);
      if (bits == 64) leads.push_back(prefix + '\x4d' + escape);
    }
  }
  for (const char map : {'\xe1', '\xe2', '\xe3'}) {
    for (int choice = 0; choice < 8; ++choice) {
      leads.push_back({'\xc4', map, static_cast<char>((choice & 4) << 5 | 0x78 | (choice & 3))});
    }
  }
  return leads;
}

// It has every exception unmasked and pending half of the time, and flags such as TF and DF.
Workspace HostileWorkspace(std::mt19937& random) {
  std::array<uint32_t, sizeof(Workspace) / 4> words{};
  for (uint32_t& word : words) word = random();
  return std::bit_cast<Workspace>(words);
}

// A fault or a throw would end the test.
TEST(HostProcessor, EveryEncodingOfADataInstructionRunsInAnyState) {
  std::mt19937 random(1);  // NOLINT: the same states in every run.
  std::set<ZydisMnemonic> met;
  for (const int bits : {16, 32, 64}) {
    for (const std::string& lead : OpcodeLeads(bits)) {
      for (int opcode = 0; opcode < 256; ++opcode) {
        for (int modrm = 4; modrm < 256; modrm += modrm < 0xe4 || opcode != 0xd9 ? 8 : 1) {
          const std::string bytes = lead + static_cast<char>(opcode) + static_cast<char>(modrm);
          const Decoded instruction(bytes + std::string(8, '\x94'), bits);
          if (!instruction.Valid() || !IsDataInstruction(instruction)) continue;
          Workspace workspace = HostileWorkspace(random);
          RunOnHost(instruction, workspace);
          met.insert(instruction.Info().mnemonic);
        }
      }
    }
  }
  EXPECT_EQ(met.size(), 60);
}

TEST(HostProcessor, RefusesAnyOtherInstruction) {
  // syscall, div, the string instruction cmpsd, and phaddw on MMX.
  for (const char* bytes : {"\x0f\x05", "\xf7\xf1", "\xa7", "\x0f\x38\x01\xc0"}) {
    Workspace workspace;
    EXPECT_THROW(RunOnHost(Decoded(bytes, 64), workspace), std::logic_error);
  }
}

}  // namespace
}  // namespace assay::oracle::pc
