#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tiaojia {

// Whether the bytes repeat themselves enough to be worth searching.
enum class Repeats { common, rare };

// One zstd frame with a checksum.
std::string compress(std::string_view bytes, Repeats repeats = Repeats::common);
// Nothing if the frame is damaged, or holds more than the limit.
std::optional<std::string> decompress(std::string_view frame, std::size_t limit);

}  // namespace tiaojia
