#include "toolchain/as/floats.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "toolchain/as/literals.h"
#include "toolchain/limits.h"

namespace smith {
namespace {

struct FloatLayout {
  int exponent_bits;
  int precision;                    // With the leading one,
  bool stores_leading_one = false;  // which only the x87's format stores.

  int significand_bits() const { return stores_leading_one ? precision : precision - 1; }
  int infinite_exponent() const { return (1 << exponent_bits) - 1; }
  Uint128 leading_one() const { return Uint128{1} << (precision - 1); }

  Uint128 Pack(int exponent, Uint128 significand) const {
    if (!stores_leading_one) significand &= leading_one() - 1;
    return Uint128(exponent) << significand_bits() | significand;
  }
};

constexpr FloatLayout kFloatLayouts[] = {{5, 11}, {8, 8}, {8, 24}, {11, 53}, {15, 64, true}};

// A whole number of any size, lowest 32 bits first.
class BigNumber {
 public:
  BigNumber() { limbs_.reserve(16); }

  bool IsZero() const { return limbs_.empty(); }
  int64_t BitCount() const { return limbs_.size() * 32 - std::countl_zero(limbs_.back()); }

  void MultiplyAdd(uint32_t factor, uint64_t carry) {
    for (uint32_t& limb : limbs_) {
      carry += uint64_t{limb} * factor;
      limb = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) limbs_.push_back(carry);
  }

  void Divide(uint32_t divisor) {
    uint64_t rest = 0;
    for (size_t i = limbs_.size(); i-- > 0;) {
      rest = rest << 32 | limbs_[i];
      limbs_[i] = rest / divisor;
      rest %= divisor;
    }
    if (limbs_.back() == 0) limbs_.pop_back();
  }

  void ShiftLimbs(size_t count) { limbs_.insert(limbs_.begin(), count, 0); }

  // The number divided by 2^shift, which must come to less than 2^96.
  Uint128 Above(size_t shift) const {
    Uint128 bits = 0;
    for (size_t i = limbs_.size(); i-- > shift / 32;) bits = bits << 32 | limbs_[i];
    return bits >> shift % 32;
  }

 private:
  std::vector<uint32_t> limbs_;
};

struct DecimalNumber {
  BigNumber digits;
  int64_t exponent = 0;  // Of ten.
};

// Moves `at` past digits, a point and an exponent. False if there is no digit, or too many.
bool TakeDecimal(const char*& at, DecimalNumber& number) {
  size_t count = 0;
  uint32_t pending = 0;  // Up to nine digits go in at a time.
  uint32_t power = 1;
  for (bool fraction = false; Is(*at, kDigit) || (*at == '.' && !fraction); ++at) {
    if (*at == '.') {
      fraction = true;
      continue;
    }
    if (++count > kMaxFloatDigits) return false;
    number.exponent -= fraction;
    pending = pending * 10 + (*at - '0');
    power *= 10;
    if (power == 1'000'000'000)
      number.digits.MultiplyAdd(std::exchange(power, 1), std::exchange(pending, 0));
  }
  number.digits.MultiplyAdd(power, pending);
  if ((*at | 0x20) != 'e') return count > 0;
  const bool negative = *++at == '-';
  if (negative || *at == '+') ++at;
  if (!Is(*at, kDigit)) return false;
  int64_t exponent = 0;
  while (Is(*at, kDigit)) exponent = std::min<int64_t>(exponent * 10 + (*at++ - '0'), INT32_MAX);
  number.exponent += negative ? -exponent : exponent;
  return count > 0;
}

// Nothing if it is too large, or so far below the smallest number that GNU as refuses it too.
std::optional<Uint128> ToBinary(DecimalNumber& number, const FloatLayout& layout) {
  BigNumber& digits = number.digits;
  if (digits.IsZero()) return 0;
  const int bias = layout.infinite_exponent() / 2;
  const int64_t magnitude = digits.BitCount() + number.exponent * 3322 / 1000;  // log2(10)
  if (magnitude > bias + 8 || magnitude < -bias - layout.precision - 8) return std::nullopt;

  // 10^n is 5^n * 2^n. Each division rounds down, so room for every bit needed is made first.
  const size_t room = 3 + (number.exponent < 0 ? -number.exponent / 13 + 1 : 0);
  digits.ShiftLimbs(room);
  const int64_t scale = number.exponent - static_cast<int64_t>(room) * 32;
  for (int64_t left = std::abs(number.exponent); left > 0;) {
    uint32_t power = 1;
    for (int i = 0; i < 13 && left > 0; ++i, --left) power *= 5;  // 5^13 fits a limb.
    number.exponent > 0 ? digits.MultiplyAdd(power, 0) : digits.Divide(power);
  }

  int64_t exponent = std::max<int64_t>(digits.BitCount() - 1 + scale + bias, 1);
  const int64_t lowest_bit = exponent - bias - (layout.precision - 1) - scale;
  Uint128 significand = (digits.Above(lowest_bit - 1) + 1) / 2;
  if (significand == layout.leading_one() * 2) {
    significand /= 2;
    ++exponent;
  }
  if (exponent >= layout.infinite_exponent()) return std::nullopt;
  return layout.Pack(significand < layout.leading_one() ? 0 : exponent, significand);
}

std::optional<Uint128> NamedFloat(Key name, const FloatLayout& layout) {
  const Uint128 one = layout.leading_one();
  const Uint128 ones = one * 2 - 1;
  const int top = layout.infinite_exponent();
  if (name == KeyOf("inf") || name == KeyOf("infinity")) return layout.Pack(top, one);
  if (name == KeyOf("nan") || name == KeyOf("qnan")) return layout.Pack(top, ones);
  if (name == KeyOf("snan")) return layout.Pack(top, ones - one / 2);
  return std::nullopt;
}

}  // namespace

bool ParseFloat(Reporter& reporter, Cursor& cursor, FloatFormat format, std::string& bytes,
                uint64_t& steps) {
  const FloatLayout& layout = kFloatLayouts[format];
  const char* const start = cursor.position();
  // GNU as drops a leading 0 and any letter, and so reads 0x10 as ten. That is refused here.
  if (*start == '0' && std::string_view("defrs").contains(start[1] | 0x20)) {
    cursor.Skip(2);
  }
  const bool negative = cursor.Accept('-');
  if (!negative) cursor.Accept('+');

  const Word word = cursor.PeekWord();
  const char* at = cursor.position();
  std::optional<Uint128> bits = NamedFloat(word.key, layout);
  if (bits) {
    at += word.text.size();
  } else if (DecimalNumber number; TakeDecimal(at, number) && !IsNamePart(*at)) {
    const uint64_t limbs = (at - start) / 9 + std::abs(number.exponent) / 13;
    bits = ToBinary(number, layout);
    if (!bits)
      return reporter.Error(start, Join({Quote({start, at}), " is out of this format's range"}));
    if (!number.digits.IsZero()) steps += limbs * limbs / 2;
  } else {
    return reporter.Expected(cursor, "a decimal floating-point number");
  }
  cursor.MoveTo(at);

  const int sign = layout.exponent_bits + layout.significand_bits();
  *bits |= Uint128{negative} << sign;
  bytes.append(reinterpret_cast<const char*>(&*bits), (sign + 1) / 8);
  return true;
}

}  // namespace smith
