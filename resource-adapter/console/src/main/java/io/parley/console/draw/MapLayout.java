package io.parley.console.draw;

import io.parley.engine.model.trend.ServicePair;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Where the boxes and arrows of a map go. The Eclipse Layout Kernel works that out. */
public record MapLayout(Shape shape, Map<String, Box> boxes, Map<ServicePair, Arrow> arrows, int width, int height) {
    public static final int BOX_HEIGHT = 44;
    private static final int LABEL_WIDTH = 78;
    private static final int LABEL_HEIGHT = 28;

    /** All that a layout depends on, so that the same services and pairs keep their places whatever their figures are. */
    public record Shape(SortedMap<String, Integer> widths, List<ServicePair> pairs) {}

    /** A box by its upper left corner. */
    public record Box(int x, int y, int width) {}

    /** An SVG path, and the middle of its label. */
    public record Arrow(String path, int x, int y) {}

    public static MapLayout of(Shape shape) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(CoreOptions.SPACING_NODE_NODE, 14.0);
        root.setProperty(CoreOptions.SPACING_COMPONENT_COMPONENT, 32.0);
        root.setProperty(CoreOptions.ASPECT_RATIO, 1.2);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 16.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 16.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 6.0);
        Map<String, ElkNode> nodes = new HashMap<>();
        shape.widths.forEach((name, width) -> {
            ElkNode node = ElkGraphUtil.createNode(root);
            node.setDimensions(width, BOX_HEIGHT);
            nodes.put(name, node);
        });
        Map<ServicePair, ElkEdge> edges = new HashMap<>();
        for (ServicePair pair : shape.pairs) {
            ElkEdge edge = ElkGraphUtil.createSimpleEdge(nodes.get(pair.from()), nodes.get(pair.to()));
            // A label without text would be given no room.
            ElkLabel label = ElkGraphUtil.createLabel("figures", edge);
            label.setDimensions(LABEL_WIDTH, LABEL_HEIGHT);
            label.setProperty(CoreOptions.EDGE_LABELS_INLINE, true);
            edges.put(pair, edge);
        }
        new RecursiveGraphLayoutEngine().layout(root, new NullElkProgressMonitor());
        return new MapLayout(
                shape, mapped(nodes, MapLayout::box), mapped(edges, MapLayout::arrow), (int) root.getWidth(), (int)
                        root.getHeight());
    }

    private static Box box(ElkNode node) {
        return new Box((int) node.getX(), (int) node.getY(), (int) node.getWidth());
    }

    private static Arrow arrow(ElkEdge edge) {
        String path = ElkUtil.createVectorChain(edge.getSections().get(0)).stream()
                .map(point -> (int) point.x + " " + (int) point.y)
                .collect(Collectors.joining("L", "M", ""));
        ElkLabel label = edge.getLabels().get(0);
        return new Arrow(path, (int) label.getX() + LABEL_WIDTH / 2, (int) label.getY() + LABEL_HEIGHT / 2);
    }

    private static <K, V, R> Map<K, R> mapped(Map<K, V> map, Function<V, R> change) {
        return map.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> change.apply(entry.getValue())));
    }
}
