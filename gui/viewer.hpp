#pragma once

namespace seamscope {

/// The whole viewer program; returns its exit status.
int runViewer(int argc, char** argv);

/// What the application needs once it exists, for the viewer and its tests alike.
void setUpApplication();

}  // namespace seamscope
