@import io.parley.console.draw.Chart
@import io.parley.console.text.Formats
@import java.util.List
@param List<Chart> charts
<div class="charts">
  @for(var chart : charts)
    <figure class="card chart">
      <figcaption>
        <h3>${chart.title()}</h3>
        @for(int i = 0; i < chart.lines().size(); i++)
          !{var line = chart.lines().get(i);}
          <span class="reading series${i}"><b>${line.reading()}</b> <span>${line.name()}</span></span>
        @endfor
      </figcaption>
      <div class="scale"><span>${chart.top()}</span><span>${chart.middle()}</span><span>0</span></div>
      <svg viewBox="0 0 ${Chart.WIDTH} ${Chart.HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${chart.title()}, over the last ${Formats.span(chart.seconds())}">
        <path class="grid" d="M0 0H${Chart.WIDTH}M0 ${Chart.HEIGHT / 2}H${Chart.WIDTH}M0 ${Chart.HEIGHT}H${Chart.WIDTH}"/>
        @for(int i = 0; i < chart.lines().size(); i++)
          <g class="series${i}">
            <path class="area" d="${chart.lines().get(i).fill()}"/>
            <path class="line" d="${chart.lines().get(i).stroke()}"/>
          </g>
        @endfor
      </svg>
      <div class="period"><span>${Formats.span(chart.seconds())} ago</span><span>${Formats.span(chart.seconds() / 2)} ago</span><span>now</span></div>
    </figure>
  @endfor
</div>
