#include "tests/bench/tuned/peers.hpp"

namespace seamscope::test {

std::string peerVersion() {
  return "no NPP (the build found none)";
}

Peer peerOf(const std::string& /*filter*/, const FilterCall& /*call*/) {
  return {};
}

}  // namespace seamscope::test
