#pragma once

#include "gui/files/image_opener.hpp"
#include "gui/files/image_saver.hpp"
#include "gui/panels/header.hpp"
#include "gui/session.hpp"
#include "gui/views/view_area.hpp"

// Every action, with its shortcut and what it does.
namespace seamscope {

void addFileMenu(Header& header, Session& session, ImageOpener& opener, ImageSaver& saver, ViewArea& views);
void addViewMenu(Header& header, ViewArea& views);
void addRunMenu(Header& header, Session& session);

}  // namespace seamscope
