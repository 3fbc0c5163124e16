#include "model/io/SolutionFields.h"

namespace egoscope {
namespace {

std::vector<Field> multiBodyFields(VehicleState& state)
{
    using S = Suspension;
    state.suspension.resize(S::Count);
    double* body = state.suspension.data();
    double* front = body + S::FrontAxle;
    double* rear = body + S::RearAxle;
    return {{"yawRate", &state.yawRate},
            {"rollAngle", body + S::Roll},
            {"rollRate", body + S::RollRate},
            {"pitchAngle", body + S::Pitch},
            {"pitchRate", body + S::PitchRate},
            {"yVelocity", &state.lateralSpeed},
            {"zPosition", body + S::Drop},
            {"zVelocity", body + S::DropRate},
            {"rollAngleFront", front + S::AxleRoll},
            {"rollRateFront", front + S::AxleRollRate},
            {"yVelocityFront", front + S::LateralSpeed},
            {"zPositionFront", front + S::AxleDrop},
            {"zVelocityFront", front + S::AxleDropRate},
            {"rollAngleRear", rear + S::AxleRoll},
            {"rollRateRear", rear + S::AxleRollRate},
            {"yVelocityRear", rear + S::LateralSpeed},
            {"zPositionRear", rear + S::AxleDrop},
            {"zVelocityRear", rear + S::AxleDropRate},
            {"leftFrontWheelAngularSpeed", front + S::LeftSpin},
            {"rightFrontWheelAngularSpeed", front + S::RightSpin},
            {"leftRearWheelAngularSpeed", rear + S::LeftSpin},
            {"rightRearWheelAngularSpeed", rear + S::RightSpin},
            {"deltaYf", front + S::LateralShift},
            {"deltaYr", rear + S::LateralShift}};
}

} // namespace

ElementNames stateElements(VehicleModel model)
{
    std::string prefix(abbreviation(model));
    for (char& letter : prefix)
        letter += 'a' - 'A';
    return {prefix + "Trajectory", prefix + "State"};
}

ElementNames inputElements(VehicleModel model)
{
    return model == VehicleModel::PointMass ? ElementNames{"pmInputVector", "pmInput"}
                                            : ElementNames{"inputVector", "input"};
}

std::vector<Field> fieldsOf(VehicleModel model, VehicleState& state, Point& velocity)
{
    if (model == VehicleModel::PointMass)
        return {
            {"x", &state.position.x}, {"y", &state.position.y}, {"xVelocity", &velocity.x}, {"yVelocity", &velocity.y}};

    std::vector<Field> fields{{"x", &state.position.x},
                              {"y", &state.position.y},
                              {"steeringAngle", &state.steeringAngle},
                              {"velocity", &state.speed},
                              {"orientation", &state.heading}};
    if (model == VehicleModel::KinematicTrailer)
        fields.push_back({"hitch_angle", &state.hitchAngle});
    else if (model == VehicleModel::SingleTrack)
        fields.insert(fields.end(), {{"yawRate", &state.yawRate}, {"slipAngle", &state.slipAngle}});
    else if (model == VehicleModel::MultiBody)
        std::ranges::copy(multiBodyFields(state), std::back_inserter(fields));
    return fields;
}

std::vector<Field> fieldsOf(VehicleModel model, VehicleInput& input)
{
    if (model == VehicleModel::PointMass)
        return {{"xAcceleration", &input.planar.x}, {"yAcceleration", &input.planar.y}};
    return {{"steeringAngleSpeed", &input.steeringRate}, {"acceleration", &input.acceleration}};
}

std::vector<std::string> splitBenchmarkId(std::string_view text, char separator)
{
    std::vector<std::string> parts(1);
    for (const char character : text) {
        if (character == separator)
            parts.emplace_back();
        else if (character != ' ' && character != '[' && character != ']')
            parts.back() += character;
    }
    return parts;
}

} // namespace egoscope
