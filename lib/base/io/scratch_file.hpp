// A file without a name in $TMPDIR, which goes when it is closed.
#pragma once

#include <string>
#include <string_view>

#include "base/io/descriptor.hpp"

namespace stratfold {

struct ScratchFile {
  Descriptor file;
  std::string name;  // for messages: "WHAT in $TMPDIR (folder)"
};

ScratchFile open_scratch_file(std::string_view what);

}  // namespace stratfold
