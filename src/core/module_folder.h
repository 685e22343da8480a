// Where the modules are that are loaded on demand.
#pragma once

#include <helio/values.h>

#include <string>

namespace helio {

/// The folder `heliograph` beside libheliograph, as an absolute path.
HELIO_API const std::string& moduleFolder();

}  // namespace helio
