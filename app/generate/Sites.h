#pragma once

#include "app/Dice.h"
#include "app/generate/Network.h"
#include "app/generate/Wishes.h"

namespace egoscope::generate {

/// No goal's centre is nearer to the start, so that all of it is 50 m away.
constexpr double nearestGoal = 57;

/// A way through the network. Positions are SUMO's, on the first and the last edge.
struct Trip {
    std::vector<const Edge*> edges;
    double start = 0;
    double end = 0;

    /// Along its inner lanes, with points up to 10 m apart.
    [[nodiscard]] Polyline line() const;
};

/// A place at which the ego can make a manoeuvre.
struct Site {
    Trip core; ///< What it must drive. It may have no length.
    EgoManoeuvre manoeuvre = EgoManoeuvre::Straight;
    RoadKind feature = RoadKind::Any;      ///< A junction, a roundabout or a ramp, if there is one.
    RoadKind surroundings = RoadKind::Any; ///< Motorway, rural or urban.

    /// The core with as many of these metres before and after it as there are without a turn.
    [[nodiscard]] Trip extended(double before, double after) const;
};

/// Those that fit the wishes. Throws `InputError` with what the map does offer when there is none.
[[nodiscard]] std::vector<Site> sitesFor(const Network& network, const Wishes& wishes, const std::string& mapName);

/// Each combination of feature and manoeuvre among them is as likely as another.
[[nodiscard]] const Site& drawSite(const std::vector<Site>& sites, Dice& dice);

} // namespace egoscope::generate
