package io.esqlfed.index;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.List;

/** Stands for one segment in one look at the index, with what identifies each of its rows. */
public final class IndexSegment {
  record SegmentHead(SegmentHeader header, List<ChunkHead> chunks) implements Serializable {}

  record HeadProbe() implements SegmentProbe<SegmentHead> {
    @Override
    public SegmentHead from(SegmentReader segment, DatasetContext context) {
      return new SegmentHead(segment.header(), segment.heads());
    }

    @Override
    public long weighValue(SegmentHead head) {
      return 400L * head.header().layout().columns().size()
          + head.chunks().stream().mapToLong(ChunkHead::weight).sum();
    }
  }

  private final StoredFile file;
  private final SegmentHead head;

  IndexSegment(StoredFile file, SegmentHead head) {
    this.file = file;
    this.head = head;
  }

  public StoredFile file() {
    return file;
  }

  public SegmentHeader header() {
    return head.header();
  }

  public SegmentLayout layout() {
    return head.header().layout();
  }

  public List<ChunkHead> chunks() {
    return head.chunks();
  }
}
