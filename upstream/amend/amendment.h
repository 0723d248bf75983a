#pragma once

#include <string>
#include <vector>

#include "lint/edit/editor.h"
#include "upstream/inspection/needs.h"

/// The edits that bring a recipe in line with one release's files, and leave its other versions
/// alone.
namespace spacklint::upstream {

struct MeetOptions {
  /// The recipe's upper bounds on the package are an older release's, and end with that.
  bool lifts_caps = false;
  /// A line that is added holds for the older versions too.
  bool is_for_all_versions = false;
};

/// Has the `editor` make the recipe ask for what upstream does. Returns false if that takes an edit
/// which it cannot make. It makes none if the recipe already asks for that.
bool meet(RecipeEditor& editor, const Inspection& inspection, const Want& want,
          MeetOptions options = {});

}  // namespace spacklint::upstream
