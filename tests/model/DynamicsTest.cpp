#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

class DynamicsTest : public QObject {
    Q_OBJECT

private slots:
    // One second from the origin at heading 0.5, by commonroad-vehicle-models 3.0.2 and SciPy's odeint at 1e-10.
    void agreesWithThePublishedModels()
    {
        struct Case {
            const char* model;
            int type;
            double speed, steeringRate, acceleration;
            Point position;
            double heading, finalSpeed;
        };
        for (const Case& expected : std::initializer_list<Case>{
                 {"KS", 2, 10, 0.1, 1, {8.65870, 5.89342}, 0.70716, 11.00000},
                 {"KS", 1, 20, 0.02, 9, {18.30247, 10.89725}, 0.59086, 22.56912}, // Limited by power.
                 {"KS", 3, 41.5, 0, 5, {36.58708, 19.98762}, 0.50000, 41.70000},  // By top speed.
                 {"KS", 4, 2, 0.7, 0, {1.48102, 1.36896}, 0.69962, 2.00000},      // By the steering lock.
                 {"KST", 4, 8, 0.1, 0.5, {7.07689, 4.23068}, 0.61594, 8.50000},
                 {"ST", 1, 15, 0.05, -2, {11.93483, 7.29181}, 0.63725, 13.00000},
                 {"ST", 2, 0, 0.3, 1, {0.40500, 0.29216}, 0.53841, 1.00000}, // From a crawl.
                 {"ST", 3, 25, -0.03, 1, {22.71865, 11.55753}, 0.39166, 26.00000},
                 {"MB", 1, 15, 0.05, 1, {13.19764, 8.03999}, 0.62867, 15.92082},
                 {"MB", 2, 20, -0.04, -3, {16.64558, 8.21797}, 0.36410, 17.12672},
                 {"MB", 3, 8, 0.15, 0.5, {6.74637, 4.64863}, 0.72761, 8.40574}}) {
            const Dynamics dynamics(*modelFromAbbreviation(expected.model), VehicleType(expected.type));
            const PlanningProblem problem{.initial = {.pose = {{}, 0.5}, .speed = expected.speed}};
            const VehicleState end =
                driven(problem, 10, {0, expected.steeringRate, expected.acceleration}, dynamics).states.back();
            QCOMPARE(end.step, 10);
            COMPARE_NEAR(distance(end.position, expected.position), 0, 1e-4);
            COMPARE_NEAR(end.heading, expected.heading, 1e-4);
            COMPARE_NEAR(end.speed, expected.finalSpeed, 1e-4);
        }
    }

    void theTrailerFollows()
    {
        const Dynamics truck(VehicleModel::KinematicTrailer, VehicleType::Truck);
        COMPARE_NEAR(driven({.initial = {.speed = 8}}, 10, {0, 0.1, 0.5}, truck).states.back().hitchAngle, -0.0847547,
                     1e-6);
    }

    void aPointMassFollowsAParabola()
    {
        const Dynamics pointMass(VehicleModel::PointMass, VehicleType::Bmw320i);
        const VehicleState end = driven({.initial = {.speed = 3}}, 20, {.planar = {0, 2}}, pointMass).states.back();
        COMPARE_NEAR(distance(end.position, {6, 4}), 0, 1e-12);
        COMPARE_NEAR(end.speed, 5, 1e-12);
        COMPARE_NEAR(end.heading, std::atan2(4, 3), 1e-12);
    }

    void theRearAxleRunsOnACircle()
    {
        constexpr double radius = 20;
        VehicleState state{.position = {bmw.vehicle().centreToRearAxle, 0},
                           .speed = 10,
                           .steeringAngle = std::atan(bmw.vehicle().wheelbase() / radius)};
        COMPARE_NEAR(bmw.lateralAcceleration(state), 5, 1e-12);
        for (int i = 0; i < 50; ++i)
            state = bmw.advance(state, {}, 0.1);
        COMPARE_NEAR(distance(bmw.referencePoint(state), {0, radius}), radius, 1e-6);
        COMPARE_NEAR(state.heading, 50 / radius, 1e-9);
    }
};

QTEST_APPLESS_MAIN(DynamicsTest)
#include "DynamicsTest.moc"
