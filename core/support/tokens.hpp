#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// C++ as tokens: a preprocessed source file, or an expression that a user typed.
namespace seamscope {

struct Token {
  /// A Directive is a whole line that starts with #.
  enum class Kind { Name, Number, Literal, Sign, Directive };

  Kind kind = Kind::Sign;
  std::string text;
  /// Whether space comes before it. Angle brackets are always single, so this tells `>>` from `> >`.
  bool spaced = false;
  int line = 1;
  std::size_t file = 0;

  bool isName() const { return kind == Kind::Name; }
  bool opens() const { return text == "(" || text == "[" || text == "{"; }
  bool closes() const { return text == ")" || text == "]" || text == "}"; }
  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::span<const Token>;

/// The text must hold no comments.
std::vector<Token> tokenize(std::string_view text);

std::string spell(Tokens tokens);

/// An empty token past either end, so that looking around needs no test.
const Token& tokenAt(Tokens tokens, std::size_t index);

/// The index of the first such token from `from` on, or the size.
std::size_t indexOf(Tokens tokens, std::string_view text, std::size_t from = 0);
bool mentions(Tokens tokens, std::string_view text);
bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices);
/// Whether the tokens from `index` on are these.
bool follows(Tokens tokens, std::size_t index, std::initializer_list<std::string_view> texts);

/// The index of the bracket that closes the one at `open`, or the size. It may be a template's `<`.
std::size_t closingOf(Tokens tokens, std::size_t open);
/// The other way round, or 0.
std::size_t openingOf(Tokens tokens, std::size_t close);
/// What lies between the bracket at `open` and its partner.
Tokens inside(Tokens tokens, std::size_t open);

/// At the commas outside brackets, and with `inTypes` outside angle brackets too. No tokens give no parts.
std::vector<Tokens> splitAtCommas(Tokens tokens, bool inTypes = false);

}  // namespace seamscope
