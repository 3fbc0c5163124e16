#pragma once

#include "model/scene/Obstacle.h"

class QMenu;

/// The map's context menu. Each entry is an operation from the playhead's time, which its tooltip spells out.
namespace egoscope {

class Workbench;
struct RoadHandle;

void offerForObstacle(QMenu& menu, Workbench& bench, const Obstacle& obstacle);
void offerForPoint(QMenu& menu, Workbench& bench, Point point);
void offerForRoadPoint(QMenu& menu, Workbench& bench, const RoadHandle& handle);

} // namespace egoscope
