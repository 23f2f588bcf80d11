#include "core/support/tokens.hpp"

#include <fmt/core.h>

#include <tuple>

namespace seamscope {
namespace {

bool isDigit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool continuesName(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return code >= 0x80 || std::isalnum(code) != 0 || letter == '_' || letter == '$';
}

std::size_t lengthOfNumber(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size()) {
    const char letter = text[end];
    const bool exponentSign =
        (letter == '+' || letter == '-') && std::string_view("eEpP").find(text[end - 1]) != std::string::npos;
    if (!continuesName(letter) && letter != '.' && letter != '\'' && !exponentSign) break;
    ++end;
  }
  return end;
}

/// One that is left open ends with its line.
std::size_t lengthOfQuoted(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return std::min(end < text.size() && text[end] == text[0] ? end + 1 : end, text.size());
}

std::size_t lengthOfRawString(std::string_view text) {
  const std::string ending = fmt::format("){}\"", text.substr(1, text.find('(') - 1));
  const std::size_t end = text.find(ending);
  return end == std::string::npos ? text.size() : end + ending.size();
}

std::pair<Token::Kind, std::size_t> firstTokenOf(std::string_view text, bool startsLine) {
  using enum Token::Kind;
  if (text[0] == '#' && startsLine) return {Directive, std::min(text.find('\n'), text.size())};
  if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1])))
    return {Number, lengthOfNumber(text)};
  if (text[0] == '"' || text[0] == '\'') return {Literal, lengthOfQuoted(text)};
  if (continuesName(text[0])) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(text, continuesName) - text.begin());
    if (text.substr(length).starts_with('"') &&
        isOneOf(text.substr(0, length), {"R", "LR", "uR", "UR", "u8R"}))
      return {Literal, length + lengthOfRawString(text.substr(length))};
    return {Name, length};
  }
  const bool twoSigns = isOneOf(text.substr(0, 2), {"::", "->", "==", "!=", "<=", ">=", "+=", "-=", "*=",
                                                    "/=", "%=", "|=", "&=", "^=", "&&", "||", "++", "--"});
  return {Sign, twoSigns ? 2 : 1};
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  int line = 1;
  bool startsLine = true;
  bool spaced = false;
  while (!text.empty()) {
    std::size_t length = 1;
    if (std::isspace(static_cast<unsigned char>(text[0])) != 0) {
      spaced = true;
      startsLine |= text[0] == '\n';
    } else {
      Token::Kind kind{};
      std::tie(kind, length) = firstTokenOf(text, startsLine);
      tokens.push_back({kind, std::string(text.substr(0, length)), spaced, line});
      spaced = startsLine = false;
    }
    line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
    text.remove_prefix(length);
  }
  return tokens;
}

std::string spell(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) text += (token.spaced && !text.empty() ? " " : "") + token.text;
  return text;
}

const Token& tokenAt(Tokens tokens, std::size_t index) {
  static const Token none;
  return index < tokens.size() ? tokens[index] : none;
}

std::size_t indexOf(Tokens tokens, std::string_view text, std::size_t from) {
  while (from < tokens.size() && tokens[from] != text) ++from;
  return std::min(from, tokens.size());
}

bool mentions(Tokens tokens, std::string_view text) {
  return indexOf(tokens, text) < tokens.size();
}

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool follows(Tokens tokens, std::size_t index, std::initializer_list<std::string_view> texts) {
  return std::ranges::all_of(texts, [&](std::string_view text) { return tokenAt(tokens, index++) == text; });
}

std::size_t closingOf(Tokens tokens, std::size_t open) {
  const bool angled = tokenAt(tokens, open) == "<";
  int depth = 0;
  int angles = 0;
  for (std::size_t index = open; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    depth += token.opens() ? 1 : token.closes() ? -1 : 0;
    if (angled && (depth < 0 || token == ";")) break;
    if (angled && depth == 0) angles += token == "<" ? 1 : token == ">" ? -1 : 0;
    if (depth == 0 && angles == 0) return index;
  }
  return tokens.size();
}

std::size_t openingOf(Tokens tokens, std::size_t close) {
  const auto opensIt = [&](std::size_t open) {
    return (tokens[close] == ">" ? tokens[open] == "<" : tokens[open].opens()) &&
           closingOf(tokens, open) == close;
  };
  std::size_t open = close;
  while (open > 0 && !opensIt(open)) --open;
  return open;
}

Tokens inside(Tokens tokens, std::size_t open) {
  return open < tokens.size() ? tokens.first(std::max(closingOf(tokens, open), open + 1)).subspan(open + 1)
                              : Tokens();
}

std::vector<Tokens> splitAtCommas(Tokens tokens, bool inTypes) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].opens() ||
        (inTypes && tokens[index] == "<" && closingOf(tokens, index) < tokens.size())) {
      index = closingOf(tokens, index);
    } else if (tokens[index] == ",") {
      parts.push_back(tokens.subspan(start, index - start));
      start = index + 1;
    }
  }
  if (!tokens.empty()) parts.push_back(tokens.subspan(start));
  return parts;
}

}  // namespace seamscope
