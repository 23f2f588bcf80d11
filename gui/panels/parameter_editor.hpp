#pragma once

#include <QWidget>
#include <functional>

#include "core/filters/parameter.hpp"

namespace seamscope {

/// A combo or spin box for the parameter, named after it, which calls `changed` with each new value.
QWidget* makeParameterEditor(const Parameter& parameter, double value,
                             const std::function<void(double)>& changed);

}  // namespace seamscope
