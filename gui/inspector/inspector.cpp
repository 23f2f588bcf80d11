#include "gui/inspector/inspector.hpp"

#include <QSpinBox>

#include "gui/inspector/error_section.hpp"
#include "gui/inspector/pixel_section.hpp"
#include "gui/inspector/scope_section.hpp"

namespace seamscope {

Inspector::Inspector(Session& session, Inspection& inspection) {
  auto* scope = new ScopeSection(session.job());
  connect(scope, &Section::edited, &session,
          [&session, scope] { session.editJob([scope](Job& job) { scope->store(job); }); });
  connect(&session, &Session::jobChanged, scope, [&session, scope] { scope->load(session.job()); });
  setObjectName("inspector");
  setSections({new PixelSection(inspection), new ErrorSection(inspection), scope});
}

void Inspector::askForPixel() {
  auto* field = findChild<QSpinBox*>("pixelX");
  ensureWidgetVisible(field);
  field->activateWindow();
  field->setFocus();
  field->selectAll();
}

}  // namespace seamscope
