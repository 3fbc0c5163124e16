#pragma once

#include "app/edit/Operation.h"
#include "app/sketch/Sketch.h"
#include "model/io/Files.h"
#include "model/scene/Scenario.h"

/// A drawn scenario's file says in its `source` how it was made, so that it can be opened and drawn on again.
namespace egoscope {

struct Recipe {
    Sketch sketch;
    std::vector<Operation> operations;
};

/// The sketch, and then the operations.
[[nodiscard]] std::string describe(const Recipe& recipe);

/// The bytes of `scenario`, which is what the recipe makes. It gets its source, and an id that its content decides.
[[nodiscard]] std::string writeDrawn(Scenario& scenario, const Recipe& recipe);

/// None unless `writeDrawn` wrote the file that `scenario` was read from, and nothing has changed it since.
[[nodiscard]] std::optional<Recipe> recipeOf(const FileContent& file, const Scenario& scenario);

/// Throws `InputError` unless the path is free or holds such a file.
void refuseToReplaceUndrawn(const std::filesystem::path& path);

/// Where a drawn scenario is kept until the user names a place: in a folder of its own in the user's data folder.
[[nodiscard]] std::filesystem::path unnamedPathOf(const Scenario& scenario);
[[nodiscard]] bool isUnnamedPath(const std::filesystem::path& path);

/// Writes the sketch there with no traffic, and returns the path. Throws `InputError`.
[[nodiscard]] std::filesystem::path startDrawing(const Sketch& sketch);

} // namespace egoscope
