#pragma once

#include <string_view>

namespace spacklint::api {

/// The SPDX identifier of a licence or an exception that is spelt like `name`, apart from case and
/// punctuation. It is empty if there is none.
std::string_view spdx_identifier_like(std::string_view name);

}  // namespace spacklint::api
