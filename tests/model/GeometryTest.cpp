#include "model/geometry/BoundsIndex.h"
#include "model/geometry/Overlap.h"
#include "model/geometry/Path.h"
#include "tests/support/Assertions.h"
#include "tests/support/Random.h"

#include <fmt/core.h>
#include <geos_c.h>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// GEOS's distance between two shapes. A circle is its centre, less its radius.
double geosClearance(const Rectangle& box, const Shape& shape)
{
    const auto polygonText = [](const Polyline& ring) {
        std::string text = "POLYGON((";
        for (const Point vertex : ring)
            text += fmt::format("{} {},", vertex.x, vertex.y);
        return text + fmt::format("{} {}))", ring.front().x, ring.front().y);
    };
    const auto* circle = std::get_if<Circle>(&shape);
    GEOSGeometry* first = GEOSGeomFromWKT(polygonText(outlineOf(box)).c_str());
    GEOSGeometry* second = circle ? GEOSGeom_createPointFromXY(circle->centre.x, circle->centre.y)
                                  : GEOSGeomFromWKT(polygonText(outlineOf(shape)).c_str());
    double gap = -1;
    GEOSDistance(first, second, &gap);
    GEOSGeom_destroy(first);
    GEOSGeom_destroy(second);
    return circle ? std::max(0.0, gap - circle->radius) : gap;
}

Rectangle randomBox(Random& random, Point origin)
{
    return {random.between(0.2, 8), random.between(0.2, 3), origin + random.point(6), random.within(7)};
}

Shape randomShape(Random& random, Point origin, int kind)
{
    if (kind == 0)
        return randomBox(random, origin);
    const Point centre = origin + random.point(6);
    if (kind == 1)
        return Circle{random.between(0.1, 4), centre};
    Polyline star(kind == 2 ? 9 : 150); // The larger one is indexed.
    for (std::size_t i = 0; i < star.size(); ++i)
        star[i] = centre + random.between(0.3, kind == 2 ? 9 : 4) *
                               direction(2 * std::numbers::pi * double(i) / double(star.size()));
    return Polygon(star);
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void touchingCounts()
    {
        const Rectangle box{4, 2};
        QVERIFY(overlaps(box, Rectangle{2, 2, {3, 0}}));
        QVERIFY(!overlaps(box, Rectangle{2, 2, {3.000001, 0}}));
        QVERIFY(overlaps(box, Circle{1, {0, 2}}));
        QVERIFY(overlaps(box, Polygon{{{2, 1}, {5, 1}, {5, 5}}}));
        QVERIFY(contains(box, {2, 1}));
        QVERIFY(contains(Polygon{{{0, 0}, {3, 3}, {0, 3}}}, {0.1, 0.1}));
        QVERIFY(!contains(Circle{1}, {1.000001, 0}));
    }

    void overlapAndClearanceAgreeWithGeos()
    {
        initGEOS(nullptr, nullptr);
        Random random(1);
        int overlapping = 0;
        for (int i = 0; i < 6000; ++i) {
            const Point origin = i % 3 == 0 ? Point{} : Point{690'000, 5'330'000};
            const Rectangle box = randomBox(random, origin);
            const Shape shape = randomShape(random, origin, i % 4);
            const double expected = geosClearance(box, shape);
            COMPARE_NEAR(clearance(box, shape), expected, 1e-8);
            QCOMPARE(overlaps(box, shape), expected == 0);
            overlapping += expected == 0;
        }
        finishGEOS();
        QVERIFY(overlapping > 1000 && overlapping < 5000);
    }

    void contactPointIsTheMiddleOfTheSharedPart()
    {
        QCOMPARE(contactPoint({4, 2}, Rectangle{2, 2, {2.5, 1.5}}), (Point{1.75, 0.75}));
    }

    void aPolygonTurnsAboutItsCentroid()
    {
        const Shape moved = placed(Polygon{{{0, 0}, {3, 0}, {0, 3}}}, {{10, 0}, std::numbers::pi});
        COMPARE_NEAR(distance(std::get<Polygon>(moved).vertices().front(), {12, 2}), 0, 1e-12);
    }

    void theIndexFindsWhatAScanFinds()
    {
        Random random(2);
        std::vector<Bounds> items(500);
        for (Bounds& item : items)
            item = Bounds::around(random.point(100)).grown(random.between(0, 5));
        const BoundsIndex index(items);
        for (int i = 0; i < 200; ++i) {
            const Bounds window = Bounds::around(random.point(150)).grown(random.between(0, 20));
            std::vector<std::size_t> meeting;
            for (std::size_t item = 0; item < items.size(); ++item)
                if (items[item].meets(window))
                    meeting.push_back(item);
            QCOMPARE(index.meeting(window), meeting);

            const auto gapTo = [&](const Bounds& item) { return item.distanceTo(window.low); };
            const auto nearest = index.nearest(window.low, [&](std::size_t item) { return gapTo(items[item]); });
            QCOMPARE(gapTo(items[*nearest]), gapTo(std::ranges::min(items, {}, gapTo)));
        }
        QVERIFY(BoundsIndex().meeting(items.front()).empty());
    }

    void aPathProjectsOntoSegmentsAndBeyondItsEnds()
    {
        const Path path({{0, 0}, {450, 0}, {450, 0}, {450, 100}});
        QCOMPARE(path.length(), 550);
        QCOMPARE(path.project({200, 3}).station, 200);
        QCOMPARE(path.project({200, 3}).offset, 3);
        QCOMPARE(path.project({-5, -1}).station, -5);
        QCOMPARE(path.project({452, 110}).station, 560);
        QCOMPARE(path.project({452, 110}).offset, -2);
        QCOMPARE(path.pointAt(575), (Point{450, 125}));
        QCOMPARE(path.project({449, 50}, 0, 400).station, 449);
    }
};

QTEST_APPLESS_MAIN(GeometryTest)
#include "GeometryTest.moc"
