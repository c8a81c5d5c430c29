#include "base/io/scratch_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "base/text/message.hpp"

namespace stratfold {

ScratchFile open_scratch_file(std::string_view what) {
  const char* variable = std::getenv("TMPDIR");
  const std::string folder = variable && *variable ? variable : "/tmp";
  ScratchFile scratch{Descriptor(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600)),
                      concat(what, " in $TMPDIR (", folder, ")")};
  if (scratch.file.is_open()) return scratch;
  std::string path = folder + "/stratfold-XXXXXX";  // not every file system has O_TMPFILE
  scratch.file = Descriptor(mkostemp(path.data(), O_CLOEXEC));
  if (!scratch.file.is_open() || unlink(path.c_str()) != 0) throw_system_error(scratch.name, "create");
  return scratch;
}

}  // namespace stratfold
