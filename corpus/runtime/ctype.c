// <ctype.h> in the C locale, both as functions and as the tables that glibc's macros index.
#include "runtime.h"

// The bits that glibc's header tests on a little-endian machine.
enum { kBlank = 1, kControl = 2, kPunctuation = 4, kAlphanumeric = 8, kUpper = 0x100 };
enum { kLower = 0x200, kAlpha = 0x400, kDigit = 0x800, kHexDigit = 0x1000, kSpace = 0x2000 };
enum { kPrintable = 0x4000, kGraphic = 0x8000 };

static int Classes(int c) {
  if (c < 0 || c > 127) return 0;
  if (c == ' ') return kBlank | kSpace | kPrintable;
  if (c >= '\t' && c <= '\r') return kControl | kSpace | (c == '\t' ? kBlank : 0);
  if (c < ' ' || c == 127) return kControl;
  const int visible = kPrintable | kGraphic;
  const int lower = c | 0x20;
  if (c >= '0' && c <= '9') return visible | kAlphanumeric | kDigit | kHexDigit;
  if (lower < 'a' || lower > 'z') return visible | kPunctuation;
  return visible | kAlphanumeric | kAlpha | (c == lower ? kLower : kUpper) |
         (lower <= 'f' ? kHexDigit : 0);
}

REPLACEABLE int isalnum(int c) { return Classes(c) & kAlphanumeric; }
REPLACEABLE int isalpha(int c) { return Classes(c) & kAlpha; }
REPLACEABLE int isblank(int c) { return Classes(c) & kBlank; }
REPLACEABLE int iscntrl(int c) { return Classes(c) & kControl; }
REPLACEABLE int isdigit(int c) { return Classes(c) & kDigit; }
REPLACEABLE int isgraph(int c) { return Classes(c) & kGraphic; }
REPLACEABLE int islower(int c) { return Classes(c) & kLower; }
REPLACEABLE int isprint(int c) { return Classes(c) & kPrintable; }
REPLACEABLE int ispunct(int c) { return Classes(c) & kPunctuation; }
REPLACEABLE int isspace(int c) { return Classes(c) & kSpace; }
REPLACEABLE int isupper(int c) { return Classes(c) & kUpper; }
REPLACEABLE int isxdigit(int c) { return Classes(c) & kHexDigit; }
REPLACEABLE int tolower(int c) { return isupper(c) ? c + 0x20 : c; }
REPLACEABLE int toupper(int c) { return islower(c) ? c - 0x20 : c; }

// Defines a function that gives a table of `function` from -128 to 255, filled at the first call.
#define TABLE(name, Entry, function)                                          \
  const void** name(void) {                                                   \
    static __typeof__(Entry) entries[384];                                    \
    static const void* zero;                                                  \
    for (int c = -128; !zero && c < 256; ++c) entries[c + 128] = function(c); \
    zero = entries + 128;                                                     \
    return &zero;                                                             \
  }

TABLE(__ctype_b_loc, uint16_t, Classes)
TABLE(__ctype_tolower_loc, int32_t, tolower)
TABLE(__ctype_toupper_loc, int32_t, toupper)
