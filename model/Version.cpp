#include "model/Version.h"

namespace egoscope {

bool Producer::isEgoscope() const
{
    return name == thisProgram().name;
}

Producer thisProgram()
{
    return {"egoscope", EGOSCOPE_VERSION};
}

} // namespace egoscope
