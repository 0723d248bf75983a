#pragma once

#include <string>
#include <vector>

#include "lint/edit/editor.h"
#include "upstream/inspection/needs.h"

/// The functions here edit a recipe to match one release's files, and leave its other versions
/// alone.
namespace spacklint::upstream {

struct MeetOptions {
  /// If true, the recipe's upper bounds on the dependency are taken to belong to older releases,
  /// and are limited to those.
  bool lifts_caps = false;
  /// If true, a dependency that is added applies to the older versions too.
  bool is_for_all_versions = false;
};

/// Edits the recipe through `editor` so that it asks for what upstream needs in `want`. Returns
/// false if that takes an edit which the editor cannot make. It makes no edit if the recipe already
/// asks for that.
bool meet(RecipeEditor& editor, const Inspection& inspection, const Want& want,
          MeetOptions options = {});

}  // namespace spacklint::upstream
