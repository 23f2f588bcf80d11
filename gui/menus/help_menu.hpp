#pragma once

#include "gui/panels/header.hpp"

namespace seamscope {

/// Its list of keys is read from the header's menus, so it cannot fall behind them.
void addHelpMenu(Header& header);

}  // namespace seamscope
