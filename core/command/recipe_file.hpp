#pragma once

#include "core/job/job.hpp"

// Recipes as TOML; docs/recipes.md has the format.
namespace seamscope {

inline constexpr int recipeVersion = 1;

/// A job with a recipe, and no image. Paths in the file are relative to it. Throws an Error that gives the
/// line.
Job loadRecipe(const std::filesystem::path& path);

/// For a file in `folder`.
std::string recipeText(const Job& job, const std::filesystem::path& folder);

/// Reads the reference and the buffers that come from files. Throws Error.
void loadRecipeImages(Recipe& recipe);

/// By its extension.
bool isKernelSource(const std::filesystem::path& path);
bool isRecipeFile(const std::filesystem::path& path);

}  // namespace seamscope
