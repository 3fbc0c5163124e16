#include "app/HomePath.h"
#include "app/drawing/Look.h"
#include "app/generate/MapSource.h"
#include "ui/Commands.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/create/CreateBindings.h"
#include "ui/create/CreateDialog.h"
#include "ui/create/Preview.h"
#include "ui/create/WishForm.h"
#include "ui/library/WorkBar.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QFormLayout>
#include <QLineEdit>
#include <QMainWindow>
#include <QPushButton>
#include <QSpinBox>
#include <QStatusBar>
#include <QUrl>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// Wider the more important, and faint unless they are of the chosen classes.
Drawing drawRoads(const OsmMap& map, const std::vector<std::string_view>& chosen)
{
    Drawing drawing;
    for (const bool isChosen : {false, true})
        for (const OsmWay& way : map.ways) {
            if ((std::ranges::count(chosen, way.roadClass) > 0) != isChosen)
                continue;
            Polyline points(way.nodes.size());
            std::ranges::transform(way.nodes, points.begin(),
                                   [&map](std::size_t node) { return map.nodes[node].position; });
            const auto rank = double(std::ranges::find(roadClasses, way.roadClass) - roadClasses.begin());
            drawing.addLine(std::move(points), {isChosen ? look::roadEdge.colour : look::road.fill, 7.5 - rank / 2});
        }
    return drawing;
}

class GenerateDialog : public CreateDialog {
public:
    GenerateDialog(QMainWindow& window, Workbench& bench, const Commands& commands, const fs::path& file)
        : CreateDialog(window, bench, "Generate from a map", {}), m_library(*commands.library)
    {
        addSource();
        m_area->setObjectName("area");
        m_area->setPlaceholderText("All of it, or drag a box on the map");
        m_area->setToolTip("South, west, north and east in degrees");
        m_area->setClearButtonEnabled(true);
        form().addRow("&Area", m_area);
        m_wishes.emplace(form());
        addOutput();
        preview().setDragsBoxes();
        preview().setCaption("The map's roads show here.");

        connect(&*m_wishes, &WishForm::roadsChanged, this, &GenerateDialog::showRoads);
        connect(m_area, &QLineEdit::textChanged, this, &GenerateDialog::showArea);
        connect(&preview(), &Preview::boxDragged, this,
                [this](const Bounds& box) { m_area->setText(textOf(GeoBox::of(box, m_map->projection).text())); });
        showSource();
        m_source->setFocus();
        attempt(requireSumo);
        if (!file.empty())
            loadFile(toQString(file));
    }

private:
    enum Origin { File, Place, Box };

    void addSource()
    {
        m_source->setObjectName("source");
        m_source->setAccessibleName("Map");
        m_browser = makeBrowser("OpenStreetMap files (*.osm *.xml);;All files (*)", false,
                                [this](const QString& path) { loadFile(path); });
        m_size->setObjectName("size");
        m_size->setAccessibleName("Side of the box around it");
        m_size->setToolTip(m_size->accessibleName());
        m_size->setRange(100, int(1000 * std::sqrt(mostSquareKilometres)) - 100);
        m_size->setSingleStep(100);
        m_size->setSuffix(" m");
        m_size->setValue(int(MapSource().size));
        m_services->setObjectName("services");
        m_services->setWordWrap(false);
        m_services->setFont(theme::font(0.85));
        auto* row = new QHBoxLayout;
        for (QWidget* control : std::initializer_list<QWidget*>{m_source, m_browser, m_size})
            row->addWidget(control);
        form().addRow("&From", m_origin);
        form().addRow("Map", row);
        form().addRow(m_services);
        connect(m_origin, &QComboBox::currentIndexChanged, m_source, &QLineEdit::clear);
        connect(m_origin, &QComboBox::currentIndexChanged, this, &GenerateDialog::showSource);
        connect(m_source, &QLineEdit::textChanged, this, &GenerateDialog::showSource);
        connect(m_size, &QSpinBox::valueChanged, this, &GenerateDialog::showSource);
    }

    /// What the user has named, to tell whether it is the map on show.
    [[nodiscard]] QStringList named() const { return {m_origin->currentText(), m_source->text(), m_size->text()}; }

    /// Throws `InputError`.
    [[nodiscard]] MapSource source() const
    {
        MapSource source{.size = double(m_size->value())};
        if (m_origin->currentIndex() == Place)
            source.place = m_source->text().toStdString();
        else if (m_origin->currentIndex() == Box)
            source.box = GeoBox::read(m_source->text().toStdString());
        else if (!m_source->text().trimmed().isEmpty())
            source.file = typedPath(m_source->text());
        return source;
    }

    void showSource()
    {
        const int origin = m_origin->currentIndex();
        m_source->setPlaceholderText(std::array{"map.osm", "Garching, Germany", "south, west, north, east"}.at(origin));
        m_browser->setVisible(origin == File);
        m_size->setVisible(origin == Place);
        const auto hostOf = [](const std::string& address) { return QUrl(textOf(address)).host(); };
        const QString hosts = (origin == Place ? hostOf(defaultNominatim()) + " and " : "") + hostOf(defaultOverpass());
        m_services->setText(origin == File ? "Nothing is sent to the web." : "Fetch asks " + hosts + '.');
        if (named() == m_loaded)
            setVerb("&Generate");
        else
            setVerb(origin == File ? "&Read the Map" : "Fe&tch the Map");
    }

    void showRoads()
    {
        if (m_map)
            preview().setScene(std::make_shared<const Drawing>(drawRoads(*m_map, m_wishes->roads())));
    }

    /// Throws `InputError`.
    [[nodiscard]] Bounds area() const
    {
        return m_area->text().trimmed().isEmpty() ? m_map->area
                                                  : GeoBox::read(m_area->text().toStdString()).in(m_map->projection);
    }

    void showArea()
    {
        Bounds box;
        if (m_map) // What is half typed is refused only when it is used.
            errorOf([&] { box = area(); });
        preview().setBox(box);
    }

    void loadFile(const QString& path)
    {
        m_source->setText(path);
        load();
    }

    void load()
    {
        start(m_origin->currentIndex() == File ? "Reading the map" : "Fetching the map",
              [this, from = source(), name = named()](Progress progress) {
                  std::string found;
                  progress.onOutput = [&found, say = progress.onOutput](std::string_view line) {
                      if (line.starts_with("found"))
                          found = line;
                      say(line);
                  };
                  const auto map = std::make_shared<const OsmMap>(loadMap(from, progress));
                  return [this, name, map, found] {
                      m_loaded = name;
                      showMap(map);
                      bar().showOutcome(capitalised(found), false);
                      attempt(requireSumo);
                  };
              });
    }

    void showMap(const std::shared_ptr<const OsmMap>& map)
    {
        if (std::exchange(m_map, map))
            m_area->clear();
        preview().fit(map->area);
        preview().setCaption(textOf(osmCredit).section(',', 0, 1));
        offerOutput(map->name + ".osm");
        showRoads();
        showArea();
        showSource();
    }

    void create() override
    {
        if (named() != m_loaded) {
            load();
            return;
        }
        GenerateRequest request = m_wishes->request();
        request.output = output();
        if (request.count > 1) // The library takes a whole folder.
            request.output = fs::path(request.output).replace_extension() / request.output.filename();
        start("Generating", [this, request, map = m_map, box = area()](const Progress& progress) {
            OsmMap part = *map;
            part.area = box;
            return [this, results = generateScenarios(part, request, progress)] { showResults(results); };
        });
    }

    /// The dialog stays to say which have failed, if any has.
    void showResults(const std::vector<GeneratedScenario>& results)
    {
        const auto isMade = [](const GeneratedScenario& result) { return result.failure.empty(); };
        const GeneratedScenario& first = *std::ranges::find_if(results, isMade);
        if (const auto failed = std::ranges::find_if_not(results, isMade); failed == results.end()) {
            finish(first.path);
        } else {
            bar().showOutcome(QString("%1 of %2 were written. %3")
                                  .arg(std::ranges::count_if(results, isMade))
                                  .arg(results.size())
                                  .arg(textOf(failed->failure)),
                              true);
            workbench().openNew(first.path);
        }
        constexpr int milliseconds = 15'000;
        mainWindow().statusBar()->showMessage(capitalised(first.text()) + ".  Map data " + textOf(osmCredit),
                                              milliseconds);
        if (results.size() > 1) {
            workbench().library.addFolder(first.path.parent_path());
            m_library.trigger();
        }
    }

    QAction& m_library;
    QComboBox* m_origin =
        makeChoice("Origin", {"An OpenStreetMap file", "A place, by its name", "A box of coordinates"});
    QLineEdit* m_source = new QLineEdit;
    QPushButton* m_browser = nullptr;
    QSpinBox* m_size = new QSpinBox;
    TextLabel* m_services = new TextLabel({}, QPalette::PlaceholderText);
    QLineEdit* m_area = new QLineEdit;
    std::optional<WishForm> m_wishes;
    std::shared_ptr<const OsmMap> m_map;
    QStringList m_loaded; ///< What `named` was for it.
};

} // namespace

void askToGenerate(QMainWindow& window, Workbench& bench, const Commands& commands, const fs::path& file)
{
    (new GenerateDialog(window, bench, commands, file))->open();
}

} // namespace egoscope
