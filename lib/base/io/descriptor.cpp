#include "base/io/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/diag/diagnostic.hpp"

namespace stratfold {
namespace {

Cure cure_for(int error) {
  switch (error) {
    case ENOENT:
    case ENOTDIR:
      return "check the name";
    case EACCES:
    case EPERM:
    case EROFS:
      return "check the permissions";
    case EISDIR:
      return "name a file instead";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "free some space, or write elsewhere";
    default:
      return "check the file and try again";
  }
}

// Whether the call that just failed should be made again.
bool can_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{descriptor, event, 0};
  return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

void throw_system_error(std::string_view name, std::string_view action) {
  const int error = errno;
  throw Error(name, 0, concat("cannot ", action, ": ", std::generic_category().message(error)),
              {cure_for(error)});
}

std::size_t read_fully(int descriptor, char* buffer, std::size_t size, std::optional<std::uint64_t> offset,
                       std::string_view name) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count =
        offset ? pread(descriptor, buffer + done, size - done, static_cast<off_t>(*offset + done))
               : read(descriptor, buffer + done, size - done);
    if (count == 0) break;
    if (count > 0) {
      done += static_cast<std::size_t>(count);
    } else if (!can_retry(descriptor, POLLIN)) {
      throw_system_error(name, "read");
    }
  }
  return done;
}

void write_fully(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!can_retry(descriptor, POLLOUT)) {
      throw_system_error(name, "write");
    }
  }
}

void close_checked(int descriptor, std::string_view name) {
  if (close(descriptor) != 0 && errno != EINTR) throw_system_error(name, "close");
}

}  // namespace stratfold
