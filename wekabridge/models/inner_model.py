"""The model behind any filters and costs, which is the one that Weka prints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wekabridge.models.state import ModelState
from wekabridge.predictors.base import Predictor
from wekabridge.predictors.ensembles import MinimumCostModel
from wekabridge.predictors.filters import Column, FilteredModel
from wekabridge.schema import Attribute
from wekabridge.weka.class_lookup import get_short_name


@dataclass(frozen=True, eq=False)
class InnerModel:
    """A predictor, and the stages in front of it. The first stage is the training header."""

    name: str
    target: Attribute
    ignored_names: frozenset[str]  # the target and the ID columns
    predictor: Predictor
    stages: tuple[Sequence[Column], ...]

    @property
    def columns(self) -> Sequence[Column]:
        return self.stages[-1]

    @property
    def feature_indices(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.name not in self.ignored_names]

    def unwrap(self, predictor: Predictor) -> "InnerModel":
        """Return the inner model of a predictor that receives this model's columns."""
        stages = self.stages
        while isinstance(predictor, FilteredModel | MinimumCostModel):
            if isinstance(predictor, FilteredModel):
                stages += (predictor.columns,)
            predictor = predictor.model
        return replace(self, predictor=predictor, stages=stages)


def find_inner_model(model: ModelState) -> InnerModel:
    """Read the structure of `model`."""
    attributes = model.training.header.attributes
    columns = [Column(item.name, index, labels=item.values) for index, item in enumerate(attributes)]
    name = get_short_name(model.command.partition(" ")[0])
    ignored_names = frozenset([model.target.name, *model.training.id_names])
    predictor = model.structure.predictor
    return InnerModel(name, model.target, ignored_names, predictor, (columns,)).unwrap(predictor)
