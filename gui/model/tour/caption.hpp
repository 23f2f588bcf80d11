#pragma once

#include <QString>
#include <string>

namespace seamscope {

// A caption names figures of the run in braces, as in "{wrong} pixels are wrong". "{{wrong}}" is plain text.

struct SceneResult;
struct TourScene;

/// Throws an Error that lists the figures that a tour of that version has.
void requireKnownFigures(const std::string& caption, int version);

/// Turns what a user typed into a caption. A name in braces that is not a figure becomes plain text.
std::string asCaption(const QString& typed);

/// The scene's title or caption on one line, with an ellipsis for each figure. It is for lists of scenes.
QString headingOf(const TourScene& scene);

/// The caption with the result's figures filled in. A scene that has no caption gets a sentence about its
/// outcome.
QString captionOf(const TourScene& scene, const SceneResult& result);

}  // namespace seamscope
