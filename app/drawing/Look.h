#pragma once

#include "app/drawing/Drawing.h"
#include "model/scene/Obstacle.h"
#include "model/scene/Road.h"

/// Every colour and line width of the map.
namespace egoscope::look {

constexpr Colour ground = rgb(0x1b2127);

/// An outline in the fill's colour closes the hairline seams between areas that touch.
constexpr Style seamless(Colour colour)
{
    return {colour, {colour}};
}

constexpr Style road = seamless(rgb(0x3d444e));
constexpr Style sidewalk = seamless(rgb(0x2f3634));
constexpr Style crosswalk{rgb(0xffffff).withAlpha(36)};
constexpr Stroke roadEdge{rgb(0x7d8794), 0.1, 1};
constexpr Stroke marking{rgb(0xdde2e8), 0.13, 0.5};
constexpr Stroke broadMarking{marking.colour, 0.26, 0.7};
constexpr Stroke impliedMarking{rgb(0x9aa3ae), 0.11, 0.5};
constexpr Stroke kerb{roadEdge.colour, 0.22, 1};
constexpr Stroke stopLine{marking.colour, 0.4, 1};

constexpr Style goal{rgb(0x3ecf8e).withAlpha(46), {rgb(0x3ecf8e).withAlpha(200), 0, 1.5}};
constexpr Style scenery = seamless(rgb(0x252c34));

constexpr Stroke bodyOutline{rgb(0x14181d)};
constexpr Style fixedObstacle{rgb(0x8d8578), bodyOutline};
constexpr Style vehicle{rgb(0xb9c2cd), bodyOutline};
constexpr Style vulnerable{rgb(0xf5c542), {rgb(0xf5c542), 0, 2}}; ///< Pedestrians and cyclists.
constexpr Style occupancy{rgb(0xb79cf2).withAlpha(56), {rgb(0xb79cf2).withAlpha(190)}};
constexpr Style front{bodyOutline.colour.withAlpha(170)};

constexpr Colour alarm = rgb(0xff5252);
constexpr Stroke alarmOutline{alarm, 0, 2};
constexpr Style ego{rgb(0x3d9bff), {rgb(0xe3f0ff), 0, 1.2}};

constexpr Stroke mark{alarm, 0.16, 2, true};              ///< The cross where a check fails.
constexpr Stroke otherMark{alarm.withAlpha(150), 0, 1.5}; ///< The same at another step.
constexpr Stroke markHalo{rgb(0xffffff), 0.3, 4, true};
constexpr Stroke offRoad{alarm.withAlpha(170), 0.5, 3};
constexpr Stroke miss{alarm, 0, 1.5};
constexpr Stroke trail{vehicle.fill.withAlpha(110), 0, 1};
constexpr Stroke egoTrail{ego.fill.withAlpha(200), 0.2, 2};
constexpr Style sign{rgb(0xffffff), {rgb(0xd23b3b), 0.12, 1}};
constexpr Stroke feasible{rgb(0x7fe3f0).withAlpha(190)};
constexpr Stroke egoPath{ego.fill, 0, 1.5};
constexpr Stroke otherPath{rgb(0xf06fd0), 0, 1.5}; ///< Of the run that is compared with.
constexpr Style otherEgo{otherPath.colour.withAlpha(90), otherPath};
constexpr Stroke selection{rgb(0xffffff), 0, 2};
constexpr Stroke selectionHalo{rgb(0x101418).withAlpha(170), 0, 4.5};

constexpr Style unedited{rgb(0xffa35c).withAlpha(30), {rgb(0xffa35c).withAlpha(170)}}; ///< What an edit has changed.
constexpr Style preview{rgb(0x4fe0e8).withAlpha(110), {rgb(0x4fe0e8), 0, 1.5}};        ///< What a drag would do.
constexpr Style dragged{rgb(0xffffff).withAlpha(50), {rgb(0xffffff), 0, 1.5}};
constexpr Style refused{alarm.withAlpha(110), alarmOutline};
constexpr Stroke selectedPath{selection.colour.withAlpha(190), 0, 1.5};
constexpr Style handle{selection.colour, {bodyOutline.colour, 0, 1.5}};

constexpr Colour labelText = rgb(0xffffff);
constexpr Colour plainLabel = rgb(0x101418).withAlpha(170);
constexpr Colour caption = plainLabel.withAlpha(240);
constexpr Colour egoLabel = rgb(0x1769c4);
constexpr Colour alarmLabel = rgb(0xc62f2f);
constexpr Colour goalLabel = rgb(0x1c7a52);

/// Buildings are scenery, and so is an obstacle that only fences the road in.
[[nodiscard]] Style bodyOf(const Obstacle& obstacle);

/// The colours of a plan span this many m/s² either way in every run, so that runs can be compared.
constexpr double accelerationScale = 4;

/// Orange for braking, pale for a steady speed, green for speeding up.
[[nodiscard]] Stroke plan(double acceleration);

[[nodiscard]] Stroke light(LightColour colour);

/// The outline of a body some seconds ahead, fainter the later it is.
[[nodiscard]] Stroke ghost(const Style& body, int seconds);

/// A candidate, from yellow for the cheapest at rank 0 to blue for the costliest at rank 1.
[[nodiscard]] Stroke ranked(double rank);

/// Red for a collision. Any other outcome has a colour by its place among those of its trace.
[[nodiscard]] Stroke rejected(std::string_view outcome, std::size_t place);

/// What stands for a colour on a light map. Only the ground and the road change.
[[nodiscard]] Colour inDaylight(Colour colour);

} // namespace egoscope::look
