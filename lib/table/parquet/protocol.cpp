#include "table/parquet/protocol.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "table/parquet/build_settings.hpp"

namespace stratfold::protocol {
namespace {

// The first bytes of an order, with room for the descriptor that travels beside them.
struct OrderHead {
  OrderHead() {
    message.msg_iov = &piece;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = control.size();
  }
  OrderHead(const OrderHead&) = delete;

  std::array<std::uint64_t, 2> order_and_size{};
  iovec piece{order_and_size.data(), sizeof order_and_size};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{};
};

}  // namespace

std::string greeting() {
  return "stratfold-parquet " + std::string(build_settings::version) + '\n';
}

Diagnostic diagnose_wide_integers(std::string_view column) {
  return {concat("the column ", quote(column),
                 " holds 128-bit integers, which polars writes and Arrow cannot read"),
          {"cast it to Int64 or Decimal, and write the file again"}};
}

bool send_order(int socket, Order order, std::string_view body, int file) {
  OrderHead head;
  head.order_and_size = {static_cast<std::uint64_t>(order), body.size()};
  cmsghdr* const rights = CMSG_FIRSTHDR(&head.message);
  rights->cmsg_len = CMSG_LEN(sizeof file);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), &file, sizeof file);
  if (file < 0) head.message.msg_controllen = 0;
  if (sendmsg(socket, &head.message, MSG_NOSIGNAL) < 0) return false;
  while (!body.empty()) {
    const ssize_t count = send(socket, body.data(), body.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) body.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::optional<ReceivedOrder> receive_order(int socket) {
  OrderHead head;
  if (recvmsg(socket, &head.message, MSG_WAITALL) != sizeof head.order_and_size) return std::nullopt;
  int file = -1;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&head.message))
    std::memcpy(&file, CMSG_DATA(rights), sizeof file);
  const auto [order, size] = head.order_and_size;
  ReceivedOrder received{static_cast<Order>(order), std::string(size, '\0'), Descriptor(file)};
  if (read_fully(socket, received.body.data(), size, std::nullopt, "the orders") < size) return std::nullopt;
  return received;
}

}  // namespace stratfold::protocol
