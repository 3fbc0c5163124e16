#include "app/sketch/SketchDrawing.h"

#include "app/drawing/Look.h"

namespace egoscope {

void addRoadHandles(Drawing& drawing, const Sketch& sketch, double radius)
{
    constexpr Style hollow{look::ground.withAlpha(150), look::selectedPath};
    for (const RoadHandle& handle : handlesOf(sketch)) {
        const double side = (handle.isNew ? 1.3 : 1.8) * radius;
        drawing.addRegion({Rectangle{side, side, handle.position}}, handle.isNew ? hollow : look::handle);
    }
}

void addLanelets(Drawing& drawing, const Scenario& scenario)
{
    for (const Lanelet& lanelet : scenario.lanelets)
        for (const LaneletBound* bound : {&lanelet.left, &lanelet.right})
            drawing.addLine(bound->points, look::preview.stroke);
}

} // namespace egoscope
