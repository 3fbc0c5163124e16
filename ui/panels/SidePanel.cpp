#include "ui/panels/SidePanel.h"

#include "app/QtPaths.h"
#include "planner/Planner.h"
#include "ui/Theme.h"
#include "ui/panels/TextLabel.h"
#include "ui/panels/VerdictView.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace egoscope {
namespace {

QComboBox* makeChoice(const QString& name)
{
    auto* choice = new QComboBox;
    choice->setObjectName(name.toLower());
    choice->setAccessibleName(name);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return choice;
}

QString factsOf(const Scenario& scenario)
{
    const auto counted = [](std::size_t count, const QString& noun) {
        return QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
    };
    return QString("%1 · %2 · %3 s a step")
        .arg(counted(scenario.lanelets.size(), "lanelet"), counted(scenario.obstacles.size(), "obstacle"))
        .arg(scenario.dt);
}

} // namespace

SidePanel::SidePanel(PlaybackClock& clock)
    : m_clock(clock), m_layout(new QVBoxLayout), m_title(new TextLabel),
      m_facts(new TextLabel({}, QPalette::PlaceholderText)), m_planners(makeChoice("Planner")),
      m_solutions(makeChoice("Solution")), m_verdict(new QWidget),
      m_notices(new TextLabel({}, QPalette::PlaceholderText))
{
    m_title->setFont(theme::font(1.2, QFont::Bold));
    m_notices->setObjectName("notices");

    auto* summary = new TextLabel(bundledPlanners().front().summary, QPalette::PlaceholderText);
    for (const BundledPlanner& planner : bundledPlanners())
        m_planners->addItem(QString::fromStdString(std::string(planner.name)));
    connect(m_planners, &QComboBox::currentIndexChanged, this, [this, summary](int index) {
        summary->setText(QString::fromStdString(std::string(bundledPlanners()[index].summary)));
        emit plannerChanged();
    });
    connect(m_solutions, &QComboBox::activated, this, [this](int index) {
        m_solutions->setCurrentIndex(m_shownSolution);
        emit solutionChosen(toPath(m_solutions->itemData(index).toString()));
    });

    m_layout->setContentsMargins(14, 12, 14, 12);
    m_layout->setSpacing(2);
    m_layout->addWidget(m_title);
    m_layout->addWidget(m_facts);
    addSection("PLANNER", {m_planners, summary});
    addSection("SOLUTION", {m_solutions});
    m_noticesSection = addSection("NOTICES", {m_notices});
    addSection("VERDICT", {m_verdict});
    m_layout->addStretch();

    auto* content = new QWidget;
    content->setLayout(m_layout);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);
}

std::string SidePanel::planner() const
{
    return m_planners->currentText().toStdString();
}

void SidePanel::showRun(const Replay& replay, const std::vector<std::string>& notices)
{
    m_title->setText(QString::fromStdString(replay.scenario().id));
    m_facts->setText(factsOf(replay.scenario()));
    listSolutions(replay.run());

    auto* verdict = new VerdictView(replay, m_clock);
    delete m_verdict->parentWidget()->layout()->replaceWidget(m_verdict, verdict);
    delete std::exchange(m_verdict, verdict);

    QStringList lines;
    for (const std::string& notice : notices)
        lines << QString::fromStdString(notice);
    // The verdict must stay in view below them.
    constexpr qsizetype mostShown = 3;
    m_notices->setToolTip(lines.size() > mostShown ? "<p>" + lines.join('\n').toHtmlEscaped().replace('\n', "<br>")
                                                   : QString());
    if (lines.size() > mostShown)
        lines = lines.first(mostShown - 1) << QString("and %1 more, in the tooltip").arg(lines.size() - mostShown + 1);
    m_notices->setText(lines.join("\n\n"));
    m_noticesSection->setVisible(!lines.isEmpty());
}

QWidget* SidePanel::addSection(const QString& title, std::initializer_list<QWidget*> widgets)
{
    auto* section = new QWidget;
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins(0, 14, 0, 0);
    layout->setSpacing(6);
    layout->addWidget(makeHeading(title));
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    m_layout->addWidget(section);
    return section;
}

void SidePanel::listSolutions(const Run& run)
{
    m_solutions->clear();
    m_solutions->setPlaceholderText(run.trace ? "None: showing a trace" : "None");
    for (const std::filesystem::path& solution : run.solutionChoices)
        m_solutions->addItem(toQString(solution.filename()), toQString(solution));
    m_shownSolution = m_solutions->findData(toQString(run.solutionPath));
    m_solutions->setCurrentIndex(m_shownSolution);
    m_solutions->setEnabled(m_solutions->count() > 0);
}

} // namespace egoscope
