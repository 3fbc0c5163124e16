#include "app/edit/Variant.h"

#include "app/edit/OperationText.h"
#include "model/io/FileKind.h"
#include "model/io/ScenarioReader.h"

namespace egoscope {

namespace fs = std::filesystem;

void refuseToReplace(const fs::path& path, const Scenario& parent)
{
    if (isFreeToWrite(path))
        return;
    const std::optional<FileHead> head = sniffFile(path);
    const Scenario present = head && head->kind == FileKind::Scenario ? readScenario(readFile(path)) : Scenario();
    if (present.fingerprint == parent.fingerprint)
        throw InputError({path, 0, "is the original, which is never changed", "choose another name for the variant"});
    if (!isPlainEditOf(present, parent))
        throw InputError(
            {path, 0, "exists, and is no earlier edit of this scenario", "choose another name, or delete it"});
}

EditResult editScenario(const EditRequest& request)
{
    const FileContent file = readFile(request.scenario);
    EditResult result{readScenario(file)};
    refuseToReplace(request.output, result.parent);
    result.variant = Editor(result.parent).apply(request.operations);
    writeFile({request.output,
               writeVariant(file, result.parent, result.variant.scenario, describe(result.variant.operations))});
    return result;
}

} // namespace egoscope
