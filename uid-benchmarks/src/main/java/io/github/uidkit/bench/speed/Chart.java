package io.github.uidkit.bench.speed;

import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.svg.SVGGraphics2D;

/** The bar chart that the README shows. */
final class Chart {
    private Chart() {}

    static void draw(Map<Subject, Double> rates, Path file) throws IOException {
        DefaultCategoryDataset bars = new DefaultCategoryDataset();
        rates.entrySet().stream()
                .sorted(Map.Entry.<Subject, Double>comparingByValue().reversed())
                .forEach(bar ->
                        bars.addValue(bar.getValue(), bar.getKey().isOurs() ? "ours" : "others", bar.getKey().label));
        JFreeChart chart = ChartFactory.createStackedBarChart(
                null, null, "million IDs a second, one thread", bars, PlotOrientation.HORIZONTAL, false, false, false);
        Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
        CategoryPlot plot = chart.getCategoryPlot();
        plot.setBackgroundPaint(Color.WHITE);
        plot.setOutlineVisible(false);
        plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
        plot.getDomainAxis().setTickLabelFont(font);
        plot.getDomainAxis().setMaximumCategoryLabelWidthRatio(0.5f);
        plot.getRangeAxis().setTickLabelFont(font);
        plot.getRangeAxis().setLabelFont(font);
        plot.getRangeAxis().setUpperMargin(0.1);
        BarRenderer renderer = (BarRenderer) plot.getRenderer();
        renderer.setBarPainter(new StandardBarPainter());
        for (int series = 0; series < bars.getRowCount(); series++) {
            renderer.setSeriesPaint(
                    series, bars.getRowKey(series).equals("ours") ? new Color(0x1F6FEB) : new Color(0xA0A8B0));
        }
        renderer.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator(
                "{2}", new DecimalFormat("0", DecimalFormatSymbols.getInstance(Locale.ROOT))));
        renderer.setDefaultItemLabelsVisible(true);
        renderer.setDefaultItemLabelFont(font);
        renderer.setDefaultPositiveItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        SVGGraphics2D svg = new SVGGraphics2D(760, 360);
        chart.draw(svg, new Rectangle(760, 360));
        Files.writeString(file, svg.getSVGDocument());
    }
}
