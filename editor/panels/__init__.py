"""The outline, the inspector and the other views that edit a chart."""
