#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// Undoes those habits of CLI11 that change what was typed. `App` is CLI::App; it is a parameter
// only so that this header needs no CLI11.
namespace tiaojia {

// A decimal number without the zeros that would make it octal; any other text as it is.
std::string without_leading_zeros(std::string text);
// Empty if the text is a decimal number that fits 64 bits.
std::string objection_to_integer(std::string_view text, bool is_signed);

// Makes the integer options that the app and its subcommands have so far read decimal only.
// CLI11 takes 0100 for 64, an empty word for 0, and -1 or too many digits for the largest number.
// They are known by their type's name, so do not give such an option another.
template <typename App>
void read_integers_as_decimal(App& app) {
  for (auto* option : app.get_options()) {
    const std::string type = option->get_type_name();
    const bool is_signed = type.starts_with("INT");
    if (!is_signed && !type.starts_with("UINT")) continue;
    option->transform(without_leading_zeros);
    option->check([=](const std::string& text) { return objection_to_integer(text, is_signed); });
  }
  for (App* command : app.get_subcommands({})) read_integers_as_decimal(*command);
}

// After parsing: the name of a flag that was given two different values, or nothing. CLI11 keeps
// only one if the flag is a switch, or stands both before and after the subcommand.
template <typename App>
std::string contradicted_flag(const App& app, const App* parent = nullptr) {
  for (const auto* option : app.get_options()) {
    std::vector<std::string> values = option->results();
    const auto* outer = parent ? parent->get_option_no_throw(option->get_name()) : nullptr;
    if (outer) values.insert(values.end(), outer->results().begin(), outer->results().end());
    const bool differ = std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    if (differ && option->get_items_expected_max() <= 1) return option->get_name();
  }
  for (const App* command : app.get_subcommands()) {
    if (std::string name = contradicted_flag(*command, &app); !name.empty()) return name;
  }
  return {};
}

// The arguments as App::parse wants them, last first. `--flag=` becomes the flag and an empty
// word, since CLI11 would take the next argument for its value.
std::vector<std::string> reversed_arguments(int argc, const char* const* argv);

// Parses with all of the above. `Refusal` is CLI::ValidationError.
template <typename Refusal, typename App>
void parse_as_typed(App& app, int argc, const char* const* argv) {
  read_integers_as_decimal(app);
  app.parse(reversed_arguments(argc, argv));
  if (const std::string flag = contradicted_flag(app); !flag.empty()) {
    throw Refusal(flag, "given twice, with different values");
  }
}

}  // namespace tiaojia
