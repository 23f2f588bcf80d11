#pragma once

#include <QIcon>

namespace seamscope {

enum class ToolIcon { Open, Grid, Fit, Loop, Run };

/// A line drawing in the colours of whichever theme is current when it is painted, sharp at any size.
QIcon iconOf(ToolIcon icon);

}  // namespace seamscope
