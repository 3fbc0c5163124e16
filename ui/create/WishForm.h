#pragma once

#include "app/generate/Generate.h"

#include <QObject>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace egoscope {

/// The rows of a form that say what to generate.
class WishForm : public QObject {
    Q_OBJECT

public:
    explicit WishForm(QFormLayout& form);

    /// The ticked ones of `roadClasses`.
    [[nodiscard]] std::vector<std::string_view> roads() const;

    /// With no output yet. Throws `InputError`.
    [[nodiscard]] GenerateRequest request() const;

signals:
    void roadsChanged();

private:
    std::vector<QCheckBox*> m_roads;
    QComboBox* m_kind;
    QComboBox* m_manoeuvre;
    QComboBox* m_density;
    QComboBox* m_side;
    QLineEdit* m_vehicles;
    QSpinBox* m_duration;
    QSpinBox* m_seed;
    QSpinBox* m_count;
};

} // namespace egoscope
