#pragma once

#include <QString>
#include <string_view>

namespace seamscope {

/// The core's sentences name the command line's options. This names the window's fields and menus instead.
QString inWindowWording(QString message);
QString inWindowWording(std::string_view message);

}  // namespace seamscope
