#pragma once

#include "core/diagnosis/diagnosis.hpp"
#include "core/trace/trace.hpp"

// What the detectors that read the trace have in common.
namespace seamscope {

using Hazards = std::vector<const Hazard*>;

/// In the order in which they were first seen.
Hazards hazardsOf(const Evidence& evidence, Hazard::Kind kind);

/// Whether both of a race's threads write.
bool overwrites(const Hazard& race);
/// Whether a wrong index makes threads write the same cells, so that their race is only its consequence.
bool collidesByStrayIndex(const Evidence& evidence, const Hazard& race);
/// Those that are causes of their own.
Hazards racesOf(const Evidence& evidence, Hazard::Kind kind);

/// Whether garbage from this read reaches a pixel that is judged.
bool spoilsResult(const Evidence& evidence, const Hazard& read);

/// With the example, places and map of `main`, and the other places of `all`.
Finding findingOf(std::string cause, const Evidence& evidence, const Hazard& main, const Hazards& all);

/// "image[x=32, y=15]", "tile[3][17]".
std::string describe(const Spot& spot);
/// "gradient.cu:7".
std::string placeOf(const Actor& actor);
/// "line 5", "the same line", or with its file's name where that is not the first's.
std::string placeBeside(const Actor& actor, const Actor& first);
/// "thread (0, 15) of block (2, 0)".
std::string threadOf(const Actor& actor, bool withBlock = true);
/// "reads", "writes" or "atomically updates".
std::string verbOf(const Actor& actor);

/// "1,204 pixels", by the map; "about 1,204 pixels" where a smaller image was traced. Empty for none.
std::string pixelsAtRisk(const Evidence& evidence, const Image& map, Risk risk = FullRisk);
/// "once", "1,204 times", and in which image if not the whole one.
std::string howOften(const Evidence& evidence, const Hazards& hazards);

}  // namespace seamscope
