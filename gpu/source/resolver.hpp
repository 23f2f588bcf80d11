#pragma once

#include "gpu/source/outline.hpp"

namespace seamscope {

/// Follows an expression in a function back through its variables, to constants and the image's size. What it
/// gives is in the language of --grid. It gives nothing where a value is computed, or changed on the way.
class Resolver {
 public:
  /// `before` is the function, up to the place of the expressions.
  Resolver(const std::vector<Declaration>& outline, Tokens before) : outline_(outline), before_(before) {}

  /// Meanings that go before all else, such as "bx" for "block.x".
  std::map<std::string, std::string> known;
  /// Meanings for names that say nothing themselves, and hold a constant or what cannot be followed.
  std::map<std::string, std::string> passedAs;
  /// What any other variable that cannot be followed counts as.
  std::optional<std::string> otherwise;

  std::optional<std::string> number(Tokens expression) const;
  std::optional<std::int64_t> constant(Tokens expression) const;
  /// Of a dim3, or of a number in its place: one to three of them.
  std::optional<std::vector<std::string>> sizes(Tokens expression, bool constructed = false) const;
  /// The values of an array that has an initialiser, and that nothing has touched since; or of `&number`.
  std::optional<std::string> contents(Tokens expression) const;

  struct Definition {
    /// After `=`, or a constructor's brackets; empty for `dim3 grid;`.
    Tokens value;
    /// The function up to there.
    Tokens before;
    std::string type;
    bool isArray = false;
    /// Whether something may have given it another value since.
    bool changed = false;
    /// Whether the value follows `=`, so that brackets around it are no constructor's.
    bool assigned = false;
  };
  std::optional<Definition> definitionOf(const std::string& name) const;

 private:
  Resolver at(Tokens before) const;
  std::optional<std::string> variable(const std::string& name) const;
  std::optional<std::string> member(const std::string& owner, const std::string& name) const;
  std::optional<std::string> call(const std::string& name, Tokens arguments) const;
  std::optional<Definition> globalDefinitionOf(const std::string& name) const;

  const std::vector<Declaration>& outline_;
  Tokens before_;
  int depth_ = 0;
};

/// An argument without casts, `&` or `[0]`: its variable's name, or empty.
std::string variableIn(Tokens argument);

}  // namespace seamscope
