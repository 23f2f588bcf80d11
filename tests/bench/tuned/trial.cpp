#include "tests/bench/tuned/trial.hpp"

#include <fmt/format.h>

#include "core/array/opencv.hpp"
#include "core/filters/plans.hpp"
#include "core/options/job_text.hpp"

namespace seamscope::test {

std::string Case::name() const {
  return fmt::format("{} {}{}{} ×{}", filter, fmt::join(settings, " "), settings.empty() ? "" : " ",
                     nameOf(type), channels);
}

Trial::Trial(Rig& rig, const Case& which, Checked checked)
    : rig_(rig), name_(which.name()), filter_(findFilter(which.filter)), call_{rig.image(), rig.fullScale()} {
  call_.parameters = filter_.complete(filter_.defaultVariant(), parseSettings(filter_.name, which.settings));
  const cv::Rect whole(0, 0, call_.image.width(), call_.image.height());
  if (checked == Checked::Whole) {
    areas_ = {{whole, whole}};
    return;
  }
  // Larger than a patch, so that the seams between patches are compared too.
  const cv::Size compared(272, 72);
  const cv::Size read = compared + cv::Size(largestRadius, largestRadius);
  const auto last = [&](cv::Size size) { return cv::Rect(whole.br() - cv::Point(size), size); };
  areas_ = {{{{}, read}, {{}, compared}}, {last(read), last(compared)}};
}

double Trial::time(const char* variant) {
  const Timed timed = rig_.time(filter_.variant(variant).plan(call_, {}));
  for (Area& area : areas_) {
    if (area.reference.image.empty()) {
      Progress progress;
      area.reference = filter_.reference({inputOf(area), call_.fullScale, call_.parameters}, progress);
    }
    const double error = errorOf(area, timed.output, area.reference.image);
    if (error > area.reference.tolerance)
      throw Error(fmt::format("{}: {} is off by {}.", name_, variant, error));
  }
  return timed.microseconds;
}

PeerTime Trial::timePeer() {
  const Peer peer = peerOf(filter_.name, call_);
  if (!peer.run) return {};
  const Timed timed = rig_.time(peer);
  return {timed.microseconds, std::ranges::all_of(areas_, [&](const Area& area) {
            const Image expected = peer.expected ? peer.expected(inputOf(area)) : area.reference.image;
            return errorOf(area, timed.output, expected) <=
                   area.reference.tolerance + (isFloat(call_.image.type()) ? 0 : 1);
          })};
}

void Trial::launchOnce() {
  rig_.launchOnce(filter_.defaultVariant().plan(call_, {}));
}

Image Trial::inputOf(const Area& area) const {
  return areas_.size() == 1 ? call_.image : fromMat(asMat(call_.image)(area.read).clone());
}

double Trial::errorOf(const Area& area, const DeviceImage& output, const Image& expected) const {
  const cv::Rect& part = area.compared;
  const Image got = download(rig_.device(), output.part({part.x, part.y, part.width, part.height}));
  cv::Mat gaps;
  cv::absdiff(asMat(got), asMat(expected)(part - area.read.tl()), gaps);
  if (!area.reference.undecided.empty())
    gaps.setTo(0, asMat(area.reference.undecided)(part - area.read.tl()));
  return cv::checkRange(asMat(got)) ? cv::norm(gaps, cv::NORM_INF) : INFINITY;
}

}  // namespace seamscope::test
