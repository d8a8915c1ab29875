// gcc writes some strings as `.base64`, which GNU as 2.40 and most other assemblers lack.
#pragma once

#include <string>
#include <string_view>

namespace assay {

// gcc's output with a `.byte` for each such line. Every line keeps its number.
std::string SpellOutBase64(std::string_view assembly);

}  // namespace assay
