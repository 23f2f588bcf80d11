#include "gui/viewer.hpp"

int main(int argc, char** argv) {
  return seamscope::runViewer(argc, argv);
}
