"""Clusterings in which a concept describes each cluster, and the Dunn index that rates them."""

from .cuts import CutClustering, cluster_by_cuts
from .dunn import dunn_index
from .result import Clustering
from .width import Box, WidthClustering, cluster_by_width

__all__ = [
    "Box",
    "Clustering",
    "CutClustering",
    "WidthClustering",
    "cluster_by_cuts",
    "cluster_by_width",
    "dunn_index",
]
