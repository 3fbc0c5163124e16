#include "ui/panels/PlannerBox.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/runner/Registry.h"
#include "planner/Planner.h"
#include "ui/panels/Controls.h"

namespace egoscope {

PlannerBox::PlannerBox()
{
    makeChoice(*this, "Planner");
    reload({});
}

void PlannerBox::reload(const std::filesystem::path& folder)
{
    m_outside.clear();
    m_errors.clear();
    QStringList names;
    for (const BundledPlanner& planner : bundledPlanners())
        names << textOf(planner.name);
    const auto add = [&](const std::filesystem::path& registry, const QString& remark) {
        m_errors << textOf(errorOf([&] {
            for (OutsidePlanner& planner : registeredPlanners(registry))
                names << textOf(m_outside.emplace_back(std::move(planner)).name) + remark;
        }));
    };
    add(userRegistryPath(), {});
    if (!folder.empty() && folder / registryName != userRegistryPath())
        add(folder / registryName, " (this folder)");
    m_errors.removeAll("");

    if (std::exchange(m_names, names) == names)
        return;
    const QString chosen = currentText();
    clear();
    addItems(names);
    setCurrentText(chosen);
}

const OutsidePlanner* PlannerBox::outside() const
{
    const std::ptrdiff_t index = currentIndex() - std::ssize(bundledPlanners());
    return index < 0 ? nullptr : &m_outside[index];
}

} // namespace egoscope
