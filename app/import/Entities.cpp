#include "app/import/Script.h"

#include <fmt/core.h>

#include <set>

namespace egoscope::openx {
namespace {

constexpr std::size_t mostEntities = 500;

void readCatalogs(const Element& locations, Script& script)
{
    std::set<std::filesystem::path> files;
    for (const char* kind : {"VehicleCatalog", "ControllerCatalog", "PedestrianCatalog", "MiscObjectCatalog",
                             "EnvironmentCatalog", "ManeuverCatalog", "TrajectoryCatalog", "RouteCatalog"}) {
        for (const Element& location : locations.all(kind)) {
            if (!location.find("Directory"))
                continue;
            std::error_code missing; // It matters only once an entry is asked for.
            for (const auto& entry :
                 std::filesystem::directory_iterator(location.child("Directory").path("path"), missing))
                if (entry.path().extension() == ".xosc" && entry.is_regular_file(missing) &&
                    !entry.path().filename().string().starts_with('.'))
                    files.insert(entry.path().lexically_normal());
        }
    }
    for (const std::filesystem::path& path : files) {
        FileContent file = readFile(path);
        if (file.bytes.find("</Storyboard>") != std::string::npos ||
            file.bytes.find("</ParameterValueDistribution>") != std::string::npos)
            continue;
        const Element catalog = script.sources.open(std::move(file), "OpenSCENARIO", "a catalog").find("Catalog");
        for (const std::string& name : std::set{catalog.text("name", ""), path.stem().string()})
            script.catalogs.emplace(name, catalog);
    }
}

std::string vehicleTypeOf(const std::string& category)
{
    static const std::map<std::string, std::string> types{{"bicycle", "bicycle"},
                                                          {"bus", "bus"},
                                                          {"car", "car"},
                                                          {"motorbike", "motorcycle"},
                                                          {"motorcycle", "motorcycle"},
                                                          {"semitrailer", "truck"},
                                                          {"trailer", "truck"},
                                                          {"train", "train"},
                                                          {"tram", "train"},
                                                          {"truck", "truck"},
                                                          {"van", "car"},
                                                          {"heavyTruck", "truck"}};
    return types.contains(category) ? types.at(category) : "unknown";
}

void readBody(const Element& body, Entity& entity)
{
    const Element box = body.child("BoundingBox");
    const Element size = box.child("Dimensions");
    entity.box = {size.number("length"),
                  size.number("width"),
                  {box.child("Center").number("x"), box.child("Center").number("y")}};
    if (std::min(entity.box.length, entity.box.width) < 0.001)
        size.fail(inQuotes(entity.name) + " has no length or no width", "give it its size");

    body.find("Properties").ignore();
    for (const Element& property : body.find("Properties").all("Property"))
        if (property.text("name", "") == "refpoint_x_offset" && property.number("value") != 0)
            property.leaveOut("a reference point away from the rear axle is not modelled");

    if (body.name() == "Vehicle") {
        entity.kind = "vehicle";
        entity.type = vehicleTypeOf(body.text("vehicleCategory", ""));
    } else if (body.name() == "Pedestrian") {
        entity.kind = "pedestrian";
        entity.type = body.text("pedestrianCategory", "") == "animal" ? "unknown" : "pedestrian";
    } else {
        entity.kind = "miscellaneous";
        entity.type = "unknown";
        body.ignore({"miscObjectCategory"});
    }
    const Element performance = body.find("Performance");
    performance.ignore({"maxAccelerationRate", "maxDecelerationRate"}); // An action's own limits count instead.
    entity.topSpeed = std::abs(performance.number("maxSpeed", largestNumber));
    entity.mostAcceleration = std::abs(performance.number("maxAcceleration", largestNumber));
    entity.mostDeceleration = std::abs(performance.number("maxDeceleration", largestNumber));
    entity.hitch = body.find("TrailerHitch").number("dx", 0);
    entity.coupler = body.find("TrailerCoupler").number("dx", 0);
}

using Couplings = std::vector<std::pair<Entity*, Element>>;

Entity* addEntity(const Element& object, const std::string& name, Script& script, Couplings& couplings)
{
    std::deque<Entity>& entities = script.world.entities;
    if (entities.size() == mostEntities)
        object.fail(fmt::format("there are over {} entities", mostEntities), "use fewer");
    if (name.empty() || std::ranges::count(entities, name, &Entity::name) > 0)
        object.fail("the name " + inQuotes(name) + " is empty or taken", "give each entity its own");
    const Element body = script.inlineOrListed(object, {"Vehicle", "Pedestrian", "MiscObject"});
    if (!body)
        object.fail(inQuotes(name) + " is no vehicle, pedestrian or object", "make it one, or remove it");

    Entity& entity = entities.emplace_back();
    entity.name = name;
    entity.element = object;
    readBody(body, entity);
    for (const Element& holder : object.all("ObjectController"))
        if (const Element controller = script.inlineOrListed(holder, {"Controller"}); controller.ignore())
            entity.controllers.push_back(controller);

    if (const Element trailer = body.find("Trailer").find("Trailer"))
        hitch(entity, addEntity(trailer, name + "+", script, couplings), trailer);
    if (const Element reference = body.find("Trailer").find("TrailerRef"); !reference.text("entityRef", "").empty())
        couplings.emplace_back(&entity, reference);
    return &entity;
}

} // namespace

Entity& Script::entity(const Element& element, const char* attribute)
{
    const std::string name = element.text(attribute);
    const auto found = std::ranges::find(world.entities, name, &Entity::name);
    if (found == world.entities.end())
        element.fail("there is no entity " + inQuotes(name), "declare it in <Entities>");
    return *found;
}

std::string& Script::value(const Element& element)
{
    const bool isVariable = element.name().starts_with("Variable");
    Values& values = isVariable ? world.variables : world.parameters;
    const std::string name = element.text(isVariable ? "variableRef" : "parameterRef");
    const auto found = values.find(name);
    if (found == values.end())
        element.fail(inQuotes(name) + " is not declared for the whole file", "declare it at the top");
    return found->second;
}

Element Script::listed(const Element& reference) const
{
    const std::string catalog = reference.text("catalogName");
    const std::string name = reference.text("entryName");
    for (auto [found, end] = catalogs.equal_range(catalog); found != end; ++found)
        if (Element entry = found->second.entry(name, reference))
            return entry;
    if (!catalogs.contains(catalog))
        reference.fail("no folder in <CatalogLocations> holds the catalog " + inQuotes(catalog),
                       "keep the file beside its catalogs, or correct the path");
    reference.fail(fmt::format("the catalog {} has no entry {}", inQuotes(catalog), inQuotes(name)), "check the name");
}

Element Script::inlineOrListed(const Element& parent, std::initializer_list<const char*> names) const
{
    for (const char* name : names)
        if (const Element found = parent.find(name))
            return found.scoped();
    const Element reference = parent.find("CatalogReference");
    Element entry = reference ? listed(reference) : Element();
    if (entry && std::ranges::count(names, entry.name()) == 0)
        reference.fail(fmt::format("the entry is a <{}>, and a <{}> belongs here", entry.name(), *names.begin()),
                       "name another");
    return entry;
}

void hitch(Entity& tower, Entity* trailer, const Element& cause)
{
    for (const Entity* ahead = &tower; ahead; ahead = ahead->tower)
        if (ahead == trailer)
            cause.fail(inQuotes(tower.name) + " would tow itself", "break the circle");
    if (tower.trailer)
        tower.trailer->tower = nullptr;
    if (trailer && trailer->tower)
        trailer->tower->trailer = nullptr;
    if (trailer)
        trailer->tower = &tower;
    tower.trailer = trailer;
}

void readEntities(const Element& root, Script& script)
{
    readCatalogs(root.find("CatalogLocations"), script);
    Couplings couplings;
    for (const Element& object : root.child("Entities").all("ScenarioObject"))
        addEntity(object, object.text("name"), script, couplings);
    for (const auto& [tower, reference] : couplings)
        hitch(*tower, &script.entity(reference), reference);
}

} // namespace egoscope::openx
